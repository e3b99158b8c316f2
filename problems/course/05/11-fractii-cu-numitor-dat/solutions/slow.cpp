// Runs Euclid's algorithm for every numerator.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    long long nr = 0;
    for (long long k = 1; k < n; k++) {
        long long a = n, b = k;
        while (b != 0) {
            long long r = a % b;
            a = b;
            b = r;
        }
        if (a == 1) {
            nr++;
        }
    }
    cout << nr << '\n';
    return 0;
}

// Never counts the root of a perfect square.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    int nr = 0;
    for (long long d = 1; d * d < n; d++) {
        if (n % d == 0) {
            nr++;
            if (d != n / d) {
                nr++;
            }
        }
    }
    cout << nr << '\n';
    return 0;
}

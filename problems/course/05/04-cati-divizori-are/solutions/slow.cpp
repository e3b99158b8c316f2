// Tries every number from 1 to n.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    int nr = 0;
    for (long long d = 1; d <= n; d++) {
        if (n % d == 0) {
            nr++;
        }
    }
    cout << nr << '\n';
    return 0;
}

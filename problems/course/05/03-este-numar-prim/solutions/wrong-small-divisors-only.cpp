// Tries only the divisors up to 7.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    bool prim = n >= 2;
    for (int d = 2; d <= 7 && d < n; d++) {
        if (n % d == 0) {
            prim = false;
        }
    }
    if (prim) {
        cout << "DA\n";
    } else {
        cout << "NU\n";
    }
    return 0;
}

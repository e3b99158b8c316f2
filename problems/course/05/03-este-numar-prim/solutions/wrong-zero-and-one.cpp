// Calls 0 and 1 prime.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    bool prim = true;
    for (int d = 2; d * d <= n; d++) {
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

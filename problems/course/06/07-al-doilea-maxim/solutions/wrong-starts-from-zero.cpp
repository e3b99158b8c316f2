// Starts from 0, and so misses the values that are not positive.
#include <iostream>
using namespace std;

int main() {
    const int NIMIC = 0;
    int n;
    cin >> n;
    int max1 = NIMIC, max2 = NIMIC;
    for (int i = 1; i <= n; i++) {
        int x;
        cin >> x;
        if (x > max1) {
            max2 = max1;
            max1 = x;
        } else if (x < max1 && x > max2) {
            max2 = x;
        }
    }
    if (max2 == NIMIC) {
        cout << "NU EXISTA\n";
    } else {
        cout << max2 << '\n';
    }
    return 0;
}

#include <iostream>
using namespace std;

int main() {
    int z, l, a;
    cin >> z >> l >> a;

    int zile = 31;
    if (l == 4 || l == 6 || l == 9 || l == 11) {
        zile = 30;
    } else if (l == 2) {
        if ((a % 4 == 0 && a % 100 != 0) || a % 400 == 0) {
            zile = 29;
        } else {
            zile = 28;
        }
    }

    z++;
    if (z > zile) {
        z = 1;
        l++;
    }
    if (l > 12) {
        l = 1;
        a++;
    }
    cout << z << ' ' << l << ' ' << a << '\n';
    return 0;
}

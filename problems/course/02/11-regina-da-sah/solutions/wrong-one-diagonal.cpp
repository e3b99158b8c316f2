// Knows only the diagonals on which row and column grow together.
#include <iostream>
using namespace std;

int main() {
    int l1, c1, l2, c2, l3, c3;
    cin >> l1 >> c1 >> l2 >> c2 >> l3 >> c3;

    bool intreLinii = (l1 < l3 && l3 < l2) || (l2 < l3 && l3 < l1);
    bool intreColoane = (c1 < c3 && c3 < c2) || (c2 < c3 && c3 < c1);

    bool sah = false;
    if (l1 == l2) {
        sah = !(l3 == l1 && intreColoane);
    } else if (c1 == c2) {
        sah = !(c3 == c1 && intreLinii);
    } else if (l1 - c1 == l2 - c2) {
        sah = !(l3 - c3 == l1 - c1 && intreLinii);
    }

    if (sah) {
        cout << "DA\n";
    } else {
        cout << "NU\n";
    }
    return 0;
}

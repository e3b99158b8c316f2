#include <iostream>
using namespace std;

int main() {
    int stanga, mijloc, dreapta;
    int varfuri = 0;
    cin >> stanga >> mijloc;
    while (mijloc != 0) {
        cin >> dreapta;
        if (dreapta != 0 && mijloc > stanga && mijloc > dreapta) {
            varfuri++;
        }
        stanga = mijloc;
        mijloc = dreapta;
    }
    cout << varfuri << '\n';
    return 0;
}

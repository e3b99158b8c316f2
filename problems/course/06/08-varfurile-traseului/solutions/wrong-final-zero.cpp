// Takes the final 0 for a neighbour, so the last reading can be a peak.
#include <iostream>
using namespace std;

int main() {
    int stanga, mijloc, dreapta;
    int varfuri = 0;
    cin >> stanga >> mijloc;
    while (mijloc != 0) {
        cin >> dreapta;
        if (mijloc > stanga && mijloc > dreapta) {
            varfuri++;
        }
        stanga = mijloc;
        mijloc = dreapta;
    }
    cout << varfuri << '\n';
    return 0;
}

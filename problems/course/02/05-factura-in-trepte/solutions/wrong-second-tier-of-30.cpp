// Counts 30 cubic metres in the second tier.
#include <iostream>
using namespace std;

int main() {
    int c, plata;
    cin >> c;
    if (c <= 10) {
        plata = c * 4;
    } else if (c <= 30) {
        plata = 10 * 4 + (c - 10) * 7;
    } else {
        plata = 10 * 4 + 30 * 7 + (c - 30) * 12;
    }
    cout << plata << '\n';
    return 0;
}

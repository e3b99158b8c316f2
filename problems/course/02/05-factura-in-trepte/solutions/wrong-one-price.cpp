// Charges all the water at the price of the last tier reached.
#include <iostream>
using namespace std;

int main() {
    int c, plata;
    cin >> c;
    if (c <= 10) {
        plata = c * 4;
    } else if (c <= 30) {
        plata = c * 7;
    } else {
        plata = c * 12;
    }
    cout << plata << '\n';
    return 0;
}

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
        plata = 10 * 4 + 20 * 7 + (c - 30) * 12;
    }
    cout << plata << '\n';
    return 0;
}

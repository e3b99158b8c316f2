// Forgets the earlier gain at each new minimum, so it buys only at the least price of all.
#include <iostream>
using namespace std;

int main() {
    int n, minim;
    cin >> n >> minim;
    int castig = 0;
    for (int i = 2; i <= n; i++) {
        int pret;
        cin >> pret;
        if (pret - minim > castig) {
            castig = pret - minim;
        }
        if (pret < minim) {
            minim = pret;
            castig = 0;
        }
    }
    cout << castig << '\n';
    return 0;
}

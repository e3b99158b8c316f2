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
        }
    }
    cout << castig << '\n';
    return 0;
}

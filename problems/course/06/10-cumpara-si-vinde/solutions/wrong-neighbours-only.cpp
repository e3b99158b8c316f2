// Always sells on the day after it buys.
#include <iostream>
using namespace std;

int main() {
    int n, ieri;
    cin >> n >> ieri;
    int castig = 0;
    for (int i = 2; i <= n; i++) {
        int pret;
        cin >> pret;
        if (pret - ieri > castig) {
            castig = pret - ieri;
        }
        ieri = pret;
    }
    cout << castig << '\n';
    return 0;
}

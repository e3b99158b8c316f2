// Chooses the last of the longest plateaus.
#include <iostream>
using namespace std;

int main() {
    int n, anterior;
    cin >> n >> anterior;
    int lungime = 1, maxim = 1, inceput = 1;
    for (int i = 2; i <= n; i++) {
        int x;
        cin >> x;
        if (x == anterior) {
            lungime++;
        } else {
            lungime = 1;
        }
        if (lungime >= maxim) {
            maxim = lungime;
            inceput = i - lungime + 1;
        }
        anterior = x;
    }
    cout << maxim << ' ' << inceput << '\n';
    return 0;
}

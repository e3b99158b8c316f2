// Looks at a plateau only when another begins, and so misses the last one.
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
            if (lungime > maxim) {
                maxim = lungime;
                inceput = i - lungime;
            }
            lungime = 1;
        }
        anterior = x;
    }
    cout << maxim << ' ' << inceput << '\n';
    return 0;
}

// Assumes that the deck is back in order after n shuffles.
#include <iostream>
using namespace std;

int p[1001], a[1001], ciclu[1001];

int main() {
    int n;
    long long k;
    cin >> n >> k;
    k = k % n;
    for (int i = 1; i <= n; i++)
        cin >> p[i];
    for (int i = 1; i <= n; i++)
        if (a[i] == 0) {
            // Pozițiile prin care trece cartea i, până revine la locul ei.
            int lungime = 0, poz = i;
            do {
                ciclu[lungime] = poz;
                lungime++;
                poz = p[poz];
            } while (poz != i);
            for (int j = 0; j < lungime; j++)
                a[ciclu[(j + k) % lungime]] = ciclu[j];
        }
    for (int i = 1; i <= n; i++)
        cout << a[i] << ' ';
    cout << '\n';
    return 0;
}

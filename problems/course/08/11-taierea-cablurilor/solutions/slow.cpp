// Tries each length in turn.
#include <iostream>
using namespace std;

int a[10001];

int main() {
    int n, k;
    cin >> n >> k;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    int lungime = 0;
    long long bucati;
    do {
        lungime++;
        bucati = 0;
        for (int i = 1; i <= n; i++)
            bucati += a[i] / lungime;
    } while (bucati >= k);
    cout << lungime - 1 << '\n';
    return 0;
}

// Adds up each range.
#include <iostream>
using namespace std;

int a[600001];

int main() {
    int n, q;
    cin >> n >> q;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    for (int i = 1; i <= q; i++) {
        int st, dr, suma = 0;
        cin >> st >> dr;
        for (int j = st; j <= dr; j++)
            suma += a[j];
        cout << suma << '\n';
    }
    return 0;
}

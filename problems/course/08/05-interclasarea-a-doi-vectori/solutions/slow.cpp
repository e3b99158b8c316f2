// Joins the arrays, and sorts them by exchange.
#include <iostream>
using namespace std;

int a[240001];

int main() {
    int n, m;
    cin >> n >> m;
    n += m;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    for (int i = 1; i < n; i++)
        for (int j = i + 1; j <= n; j++)
            if (a[j] < a[i]) {
                int aux = a[i];
                a[i] = a[j];
                a[j] = aux;
            }
    for (int i = 1; i <= n; i++)
        cout << a[i] << ' ';
    cout << '\n';
    return 0;
}

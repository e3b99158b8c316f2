#include <iostream>
using namespace std;

int a[52][52];

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            cin >> a[i][j];
    for (int j = 1; j <= m; j++)
        cout << a[1][j] << ' ';
    for (int i = 2; i <= n; i++)
        cout << a[i][m] << ' ';
    if (n > 1 && m > 1) {
        for (int j = m - 1; j >= 1; j--)
            cout << a[n][j] << ' ';
        for (int i = n - 1; i >= 2; i--)
            cout << a[i][1] << ' ';
    }
    cout << '\n';
    return 0;
}

#include <iostream>
using namespace std;

int a[120001], b[120001];

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    for (int j = 1; j <= m; j++)
        cin >> b[j];
    int i = 1, j = 1;
    while (i <= n && j <= m) {
        if (a[i] <= b[j]) {
            cout << a[i] << ' ';
            i++;
        } else {
            cout << b[j] << ' ';
            j++;
        }
    }
    for (; i <= n; i++)
        cout << a[i] << ' ';
    for (; j <= m; j++)
        cout << b[j] << ' ';
    cout << '\n';
    return 0;
}

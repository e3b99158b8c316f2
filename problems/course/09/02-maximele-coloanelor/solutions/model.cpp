#include <iostream>
using namespace std;

int a[52][52];

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            cin >> a[i][j];
    for (int j = 1; j <= m; j++) {
        int best = a[1][j];
        for (int i = 1; i <= n; i++)
            if (a[i][j] > best)
                best = a[i][j];
        cout << best << ' ';
    }
    cout << '\n';
    return 0;
}

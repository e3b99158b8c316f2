#include <iostream>
using namespace std;

int a[52][52];

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            cin >> a[i][j];
    for (int i = 1; i <= n; i++) {
        int sum = 0;
        for (int j = 1; j <= m; j++)
            sum += a[i][j];
        cout << sum << '\n';
    }
    return 0;
}

#include <iostream>
using namespace std;

int a[52][52];  // rows and columns 0, n + 1 and m + 1 stay 0

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            cin >> a[i][j];
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= m; j++) {
            if (a[i][j] == 1) {
                cout << "* ";
            } else {
                int mines = 0;
                for (int x = i - 1; x <= i + 1; x++)
                    for (int y = j - 1; y <= j + 1; y++)
                        mines += a[x][y];
                cout << mines << ' ';
            }
        }
        cout << '\n';
    }
    return 0;
}

#include <iostream>
using namespace std;

int a[52][52];
bool seen[2501];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++)
            cin >> a[i][j];
    int target = n * (n * n + 1) / 2;
    bool magic = true;
    int first = 0, second = 0;
    for (int i = 1; i <= n; i++) {
        int row = 0, column = 0;
        for (int j = 1; j <= n; j++) {
            row += a[i][j];
            column += a[j][i];
            if (seen[a[i][j]])
                magic = false;
            seen[a[i][j]] = true;
        }
        if (row != target || column != target)
            magic = false;
        first += a[i][i];
        second += a[i][n + 1 - i];
    }
    if (first != target || second != target)
        magic = false;
    if (magic)
        cout << "DA\n";
    else
        cout << "NU\n";
    return 0;
}

#include <iostream>
using namespace std;

int a[52][52];
int row[52], column[52];  // 1 for a button that is pressed

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            cin >> a[i][j];
    // Leave the first row's button alone. All the other buttons then follow.
    int presses = 0;
    for (int j = 1; j <= m; j++) {
        column[j] = a[1][j];
        presses += column[j];
    }
    for (int i = 1; i <= n; i++) {
        row[i] = (a[i][1] + column[1]) % 2;
        presses += row[i];
    }
    bool possible = true;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            if ((a[i][j] + row[i] + column[j]) % 2 == 1)
                possible = false;
    // Pressing exactly the other buttons has the same effect.
    if (n + m - presses < presses)
        presses = n + m - presses;
    if (possible)
        cout << presses << '\n';
    else
        cout << "IMPOSIBIL\n";
    return 0;
}

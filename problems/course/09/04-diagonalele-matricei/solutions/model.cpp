#include <iostream>
using namespace std;

int a[52][52];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++)
            cin >> a[i][j];
    int first = 0, second = 0, both = 0;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) {
            if (i == j)
                first += a[i][j];
            if (i + j == n + 1)
                second += a[i][j];
            if (i == j || i + j == n + 1)
                both += a[i][j];
        }
    cout << first << ' ' << second << ' ' << both << '\n';
    return 0;
}

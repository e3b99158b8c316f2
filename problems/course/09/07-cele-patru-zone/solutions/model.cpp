#include <iostream>
using namespace std;

int a[52][52];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++)
            cin >> a[i][j];
    int north = 0, east = 0, south = 0, west = 0;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) {
            if (i < j && i + j < n + 1)
                north += a[i][j];
            else if (i < j && i + j > n + 1)
                east += a[i][j];
            else if (i > j && i + j > n + 1)
                south += a[i][j];
            else if (i > j && i + j < n + 1)
                west += a[i][j];
        }
    cout << north << ' ' << east << ' ' << south << ' ' << west << '\n';
    return 0;
}

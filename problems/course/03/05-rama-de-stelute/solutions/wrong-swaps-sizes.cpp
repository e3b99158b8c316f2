// Draws m rows and n columns.
#include <iostream>
using namespace std;

int main() {
    int n, m;
    cin >> m >> n;
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= m; j++) {
            if (i == 1 || i == n || j == 1 || j == m) {
                cout << '*';
            } else {
                cout << '.';
            }
        }
        cout << '\n';
    }
    return 0;
}

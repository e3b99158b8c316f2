// Takes column n for the last one, as in a square.
#include <iostream>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= m; j++) {
            if (i == 1 || i == n || j == 1 || j == n) {
                cout << '*';
            } else {
                cout << '.';
            }
        }
        cout << '\n';
    }
    return 0;
}

// Sets the sum to 0 only once, so each row includes the earlier ones.
#include <iostream>
using namespace std;

int a[52][52];

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            cin >> a[i][j];
    int sum = 0;
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= m; j++)
            sum += a[i][j];
        cout << sum << '\n';
    }
    return 0;
}

// Adds each coat board by board.
#include <iostream>
using namespace std;

int a[600001];

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= m; i++) {
        int st, dr;
        cin >> st >> dr;
        for (int j = st; j <= dr; j++)
            a[j]++;
    }
    int straturi = 0, maxim = 0, cate = 0;
    for (int i = 1; i <= n; i++) {
        straturi = a[i];
        if (straturi > maxim) {
            maxim = straturi;
            cate = 0;
        }
        if (straturi == maxim)
            cate++;
    }
    cout << maxim << ' ' << cate << '\n';
    return 0;
}

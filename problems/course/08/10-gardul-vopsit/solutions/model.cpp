#include <iostream>
using namespace std;

int d[600002];

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 1; i <= m; i++) {
        int st, dr;
        cin >> st >> dr;
        d[st]++;
        d[dr + 1]--;
    }
    int straturi = 0, maxim = 0, cate = 0;
    for (int i = 1; i <= n; i++) {
        straturi += d[i];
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

#include <iostream>
using namespace std;

int s[600001];

int main() {
    int n, q;
    cin >> n >> q;
    for (int i = 1; i <= n; i++) {
        int goluri;
        cin >> goluri;
        s[i] = s[i - 1] + goluri;
    }
    for (int i = 1; i <= q; i++) {
        int st, dr;
        cin >> st >> dr;
        cout << s[dr] - s[st - 1] << '\n';
    }
    return 0;
}

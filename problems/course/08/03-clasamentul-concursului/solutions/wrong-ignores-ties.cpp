// Trusts exchange sort to keep equal scores in their order.
#include <iostream>
#include <utility>
using namespace std;

int p[1001], nr[1001];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++) {
        cin >> p[i];
        nr[i] = i;
    }
    for (int i = 1; i < n; i++)
        for (int j = i + 1; j <= n; j++)
            if (p[j] > p[i]) {
                swap(p[i], p[j]);
                swap(nr[i], nr[j]);
            }
    for (int i = 1; i <= n; i++)
        cout << nr[i] << ' ';
    cout << '\n';
    return 0;
}

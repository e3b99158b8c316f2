// Looks to the right, so it keeps the last occurrence.
#include <iostream>
using namespace std;

int a[1001], b[1001];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    int m = 0;
    for (int i = 1; i <= n; i++) {
        bool gasit = false;
        for (int j = i + 1; j <= n; j++)
            if (a[j] == a[i])
                gasit = true;
        if (!gasit) {
            m++;
            b[m] = a[i];
        }
    }
    for (int i = 1; i <= m; i++)
        cout << b[i] << ' ';
    cout << '\n';
    return 0;
}

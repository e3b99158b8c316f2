#include <iostream>
using namespace std;

int a[1002];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    int x;
    cin >> x;
    int p = n;
    while (p >= 1 && a[p] > x) {
        a[p + 1] = a[p];
        p--;
    }
    a[p + 1] = x;
    n++;
    for (int i = 1; i <= n; i++)
        cout << a[i] << ' ';
    cout << '\n';
    return 0;
}

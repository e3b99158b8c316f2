// Shifts from left to right, so one element is copied over all that follow.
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
    int p = 1;
    while (p <= n && a[p] < x)
        p++;
    for (int i = p; i <= n; i++)
        a[i + 1] = a[i];
    a[p] = x;
    n++;
    for (int i = 1; i <= n; i++)
        cout << a[i] << ' ';
    cout << '\n';
    return 0;
}

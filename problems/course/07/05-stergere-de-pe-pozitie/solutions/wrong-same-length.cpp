// Forgets that the array is now shorter.
#include <iostream>
using namespace std;

int a[1001];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    int p;
    cin >> p;
    for (int i = p; i < n; i++)
        a[i] = a[i + 1];
    for (int i = 1; i <= n; i++)
        cout << a[i] << ' ';
    cout << '\n';
    return 0;
}

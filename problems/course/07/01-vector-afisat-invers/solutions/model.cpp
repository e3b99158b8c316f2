#include <iostream>
using namespace std;

int a[1001];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    for (int i = n; i >= 1; i--)
        cout << a[i] << ' ';
    cout << '\n';
    return 0;
}

// Rotates to the left.
#include <iostream>
using namespace std;

int a[1000], b[1000];

int main() {
    int n, k;
    cin >> n >> k;
    for (int i = 0; i < n; i++)
        cin >> a[i];
    for (int i = 0; i < n; i++)
        b[i] = a[(i + k) % n];
    for (int i = 0; i < n; i++)
        cout << b[i] << ' ';
    cout << '\n';
    return 0;
}

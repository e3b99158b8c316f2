// Makes all k rotations, one by one.
#include <iostream>
using namespace std;

int a[1001];

int main() {
    int n, k;
    cin >> n >> k;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    for (int pas = 1; pas <= k; pas++) {
        int ultim = a[n];
        for (int i = n; i > 1; i--)
            a[i] = a[i - 1];
        a[1] = ultim;
    }
    for (int i = 1; i <= n; i++)
        cout << a[i] << ' ';
    cout << '\n';
    return 0;
}

#include <iostream>
using namespace std;

int a[1000];

int main() {
    int n, k;
    cin >> n >> k;
    for (int i = 0; i < n; i++)
        a[i] = i + 1;
    int p = 0;
    while (n > 0) {
        p = (p + k - 1) % n;
        cout << a[p] << ' ';
        for (int i = p; i < n - 1; i++)
            a[i] = a[i + 1];
        n--;
    }
    cout << '\n';
    return 0;
}

// Makes all k shuffles, one by one.
#include <iostream>
using namespace std;

int p[1001], a[1001], b[1001];

int main() {
    int n;
    long long k;
    cin >> n >> k;
    for (int i = 1; i <= n; i++)
        cin >> p[i];
    for (int i = 1; i <= n; i++)
        a[i] = i;
    for (long long pas = 1; pas <= k; pas++) {
        for (int i = 1; i <= n; i++)
            b[p[i]] = a[i];
        for (int i = 1; i <= n; i++)
            a[i] = b[i];
    }
    for (int i = 1; i <= n; i++)
        cout << a[i] << ' ';
    cout << '\n';
    return 0;
}

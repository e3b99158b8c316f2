// Goes through all the prices for each customer.
#include <iostream>
using namespace std;

int a[300001];

int main() {
    int n, q;
    cin >> n >> q;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    for (int i = 1; i <= q; i++) {
        int x, cate = 0;
        cin >> x;
        for (int j = 1; j <= n; j++)
            if (a[j] <= x)
                cate++;
        cout << cate << ' ';
    }
    cout << '\n';
    return 0;
}

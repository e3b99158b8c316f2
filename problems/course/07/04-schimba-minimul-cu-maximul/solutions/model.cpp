#include <iostream>
using namespace std;

int a[1001];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    int pmin = 1, pmax = 1;
    for (int i = 2; i <= n; i++) {
        if (a[i] < a[pmin])
            pmin = i;
        if (a[i] >= a[pmax])
            pmax = i;
    }
    int aux = a[pmin];
    a[pmin] = a[pmax];
    a[pmax] = aux;
    for (int i = 1; i <= n; i++)
        cout << a[i] << ' ';
    cout << '\n';
    return 0;
}

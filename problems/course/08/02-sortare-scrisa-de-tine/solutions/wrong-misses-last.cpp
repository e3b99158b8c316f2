// Never looks at the last element.
#include <iostream>
using namespace std;

int a[1001];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    for (int i = 1; i < n; i++) {
        int p = i;
        for (int j = i + 1; j < n; j++)
            if (a[j] < a[p])
                p = j;
        int aux = a[i];
        a[i] = a[p];
        a[p] = aux;
    }
    for (int i = 1; i <= n; i++)
        cout << a[i] << ' ';
    cout << '\n';
    return 0;
}

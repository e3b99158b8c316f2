#include <iostream>
using namespace std;

int a[1001];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    int suma = 0;
    for (int i = 1; i <= n; i++)
        suma += a[i];
    int cate = 0;
    for (int i = 1; i <= n; i++)
        if (a[i] * n < suma)
            cate++;
    cout << cate << '\n';
    return 0;
}

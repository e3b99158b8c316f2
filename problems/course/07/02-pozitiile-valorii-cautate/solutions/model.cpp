#include <iostream>
using namespace std;

int a[1001];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    int x;
    cin >> x;
    bool gasit = false;
    for (int i = 1; i <= n; i++)
        if (a[i] == x) {
            cout << i << ' ';
            gasit = true;
        }
    if (!gasit)
        cout << "NU EXISTA";
    cout << '\n';
    return 0;
}

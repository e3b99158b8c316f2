#include <iostream>
using namespace std;

int f[11];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++) {
        int nota;
        cin >> nota;
        f[nota]++;
    }
    for (int nota = 1; nota <= 10; nota++)
        cout << f[nota] << ' ';
    cout << '\n';
    return 0;
}

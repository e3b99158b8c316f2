// Divides two integers, so the decimals are lost.
#include <iomanip>
#include <iostream>
using namespace std;

int main() {
    int a, b;
    cin >> a >> b;
    if (a == 0) {
        if (b == 0) {
            cout << "ORICE NUMAR\n";
        } else {
            cout << "NU EXISTA\n";
        }
    } else {
        double x = 0;
        if (b != 0) {
            x = -b / a;
        }
        cout << fixed << setprecision(6) << x << '\n';
    }
    return 0;
}

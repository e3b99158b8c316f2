// Reads both x coordinates first.
#include <cmath>
#include <iomanip>
#include <iostream>
using namespace std;

int main() {
    double xa, ya, xb, yb;
    cin >> xa >> xb >> ya >> yb;
    double dx = xb - xa;
    double dy = yb - ya;
    cout << fixed << setprecision(6) << sqrt(dx * dx + dy * dy) << '\n';
    return 0;
}

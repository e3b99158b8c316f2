// Divides two integers, so the decimals are lost before they reach the double.
#include <iomanip>
#include <iostream>
using namespace std;

int main() {
    int a, b, c;
    cin >> a >> b >> c;
    double media = (a + b + c) / 3;
    cout << fixed << setprecision(6) << media << '\n';
    return 0;
}

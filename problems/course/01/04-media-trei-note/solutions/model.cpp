#include <iomanip>
#include <iostream>
using namespace std;

int main() {
    int a, b, c;
    cin >> a >> b >> c;
    double media = (a + b + c) / 3.0;
    cout << fixed << setprecision(6) << media << '\n';
    return 0;
}

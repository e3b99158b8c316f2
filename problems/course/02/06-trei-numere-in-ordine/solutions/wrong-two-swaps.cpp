// Does not compare the first two again after the second swap.
#include <iostream>
using namespace std;

int main() {
    int a, b, c;
    cin >> a >> b >> c;
    if (a > b) {
        int aux = a;
        a = b;
        b = aux;
    }
    if (b > c) {
        int aux = b;
        b = c;
        c = aux;
    }
    cout << a << ' ' << b << ' ' << c << '\n';
    return 0;
}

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
    if (a > b) {
        int aux = a;
        a = b;
        b = aux;
    }
    cout << a << ' ' << b << ' ' << c << '\n';
    return 0;
}

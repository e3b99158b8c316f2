#include <iostream>
using namespace std;

int main() {
    int a, b, c;
    cin >> a >> b >> c;
    if (a >= b + c || b >= a + c || c >= a + b) {
        cout << "NU EXISTA\n";
    } else if (a == b && b == c) {
        cout << "ECHILATERAL\n";
    } else if (a == b || b == c || a == c) {
        cout << "ISOSCEL\n";
    } else {
        cout << "OARECARE\n";
    }
    return 0;
}

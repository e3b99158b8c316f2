// Takes an intersection of one point to be empty.
#include <iostream>
using namespace std;

int main() {
    int a, b, c, d;
    cin >> a >> b >> c >> d;
    int stanga = a;
    if (c > stanga) {
        stanga = c;
    }
    int dreapta = b;
    if (d < dreapta) {
        dreapta = d;
    }
    if (stanga < dreapta) {
        cout << stanga << ' ' << dreapta << '\n';
    } else {
        cout << "NU EXISTA\n";
    }
    return 0;
}

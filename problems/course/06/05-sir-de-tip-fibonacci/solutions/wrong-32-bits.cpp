// Keeps the terms in 32 bits.
#include <iostream>
using namespace std;

int main() {
    unsigned int a, b;
    int n;
    cin >> a >> b >> n;
    for (int i = 2; i <= n; i++) {
        unsigned int c = a + b;
        a = b;
        b = c;
    }
    cout << a << '\n';
    return 0;
}

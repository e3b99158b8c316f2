// Tries every number until nothing is left of n.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    for (long long d = 2; n > 1; d++) {
        int exponent = 0;
        while (n % d == 0) {
            n /= d;
            exponent++;
        }
        if (exponent > 0) {
            cout << d << ' ' << exponent << '\n';
        }
    }
    return 0;
}

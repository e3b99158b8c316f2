// Stops before the square root, so it takes the square of a prime for a prime.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    for (long long d = 2; d * d < n; d++) {
        int exponent = 0;
        while (n % d == 0) {
            n /= d;
            exponent++;
        }
        if (exponent > 0) {
            cout << d << ' ' << exponent << '\n';
        }
    }
    if (n > 1) {
        cout << n << " 1\n";
    }
    return 0;
}

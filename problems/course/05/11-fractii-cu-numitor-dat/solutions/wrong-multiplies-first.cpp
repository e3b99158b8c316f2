// Multiplies before it divides, which overflows even an unsigned long long.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    unsigned long long nr = n;
    for (long long d = 2; d * d <= n; d++) {
        if (n % d == 0) {
            nr = nr * (d - 1) / d;
            while (n % d == 0) {
                n /= d;
            }
        }
    }
    if (n > 1) {
        nr = nr * (n - 1) / n;
    }
    cout << nr << '\n';
    return 0;
}

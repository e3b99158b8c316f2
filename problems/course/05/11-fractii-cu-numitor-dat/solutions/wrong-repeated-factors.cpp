// Applies the formula each time that a prime divides n, not once for each prime.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    long long nr = n;
    for (long long d = 2; d * d <= n; d++) {
        while (n % d == 0) {
            nr = nr / d * (d - 1);
            n /= d;
        }
    }
    if (n > 1) {
        nr = nr / n * (n - 1);
    }
    cout << nr << '\n';
    return 0;
}

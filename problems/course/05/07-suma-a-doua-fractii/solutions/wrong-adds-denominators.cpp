// Adds the numerators together, and the denominators together.
#include <iostream>
using namespace std;

int main() {
    long long a, b, c, d;
    cin >> a >> b >> c >> d;
    long long p = a + c;
    long long q = b + d;
    long long x = p, y = q;
    while (y != 0) {
        long long r = x % y;
        x = y;
        y = r;
    }
    cout << p / x << ' ' << q / x << '\n';
    return 0;
}

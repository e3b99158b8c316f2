// Keeps the result in 32 bits.
#include <iostream>
using namespace std;

int main() {
    unsigned int m = 1;
    for (int i = 1; i <= 3; i++) {
        long long perioada;
        cin >> perioada;
        long long x = m, y = perioada;
        while (y != 0) {
            long long r = x % y;
            x = y;
            y = r;
        }
        m = m / x * perioada;
    }
    cout << m << '\n';
    return 0;
}

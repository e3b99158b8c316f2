// Stops before n / 2, which is a divisor of every even n.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    int s = 0;
    for (int d = 1; d < n / 2; d++) {
        if (n % d == 0) {
            s += d;
        }
    }
    cout << s << '\n';
    if (s == n) {
        cout << "PERFECT\n";
    } else if (s > n) {
        cout << "ABUNDENT\n";
    } else {
        cout << "DEFICIENT\n";
    }
    return 0;
}

// Starts the sum from 1, which is wrong for n = 1.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    int s = 1;
    for (int d = 2; d <= n / 2; d++) {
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

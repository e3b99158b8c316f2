#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    bool found = false;
    for (long long k = 2; k * (k + 1) / 2 <= n; k++) {
        long long rest = n - k * (k + 1) / 2;
        if (rest % k == 0) {
            cout << 1 + rest / k << ' ' << k + rest / k << '\n';
            found = true;
        }
    }
    if (!found) {
        cout << "NU EXISTA\n";
    }
    return 0;
}

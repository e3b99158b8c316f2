// Counts the root of a perfect square twice.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    int nr = 0;
    for (long long d = 1; d * d <= n; d++) {
        if (n % d == 0) {
            nr += 2;
        }
    }
    cout << nr << '\n';
    return 0;
}

#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    int digits = 1;
    long long power = 1;
    while (power * 10 <= n) {
        power *= 10;
        digits++;
    }
    long long best = n;
    for (int i = 1; i < digits; i++) {
        n = n % power * 10 + n / power;
        if (n > best) {
            best = n;
        }
    }
    cout << best << '\n';
    return 0;
}

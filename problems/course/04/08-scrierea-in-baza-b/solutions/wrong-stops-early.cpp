// Stops when n reaches 0, which loses the zeros at the end.
#include <iostream>
using namespace std;

int main() {
    int n, b;
    cin >> n >> b;
    long long power = 1;
    while (power * b <= n) {
        power *= b;
    }
    while (n > 0) {
        cout << n / power;
        n %= power;
        power /= b;
    }
    cout << '\n';
    return 0;
}

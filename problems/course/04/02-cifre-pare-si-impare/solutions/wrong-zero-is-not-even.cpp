// Counts the digit 0 as neither even nor odd.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    int even = 0, odd = 0;
    do {
        int digit = n % 10;
        if (digit != 0 && digit % 2 == 0) {
            even++;
        } else if (digit % 2 == 1) {
            odd++;
        }
        n /= 10;
    } while (n > 0);
    cout << even << ' ' << odd << '\n';
    return 0;
}

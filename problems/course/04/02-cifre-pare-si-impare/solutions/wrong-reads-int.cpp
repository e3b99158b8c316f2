// Reads n into an int, which cannot hold it.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    int even = 0, odd = 0;
    do {
        int digit = n % 10;
        if (digit % 2 == 0) {
            even++;
        } else {
            odd++;
        }
        n /= 10;
    } while (n > 0);
    cout << even << ' ' << odd << '\n';
    return 0;
}

// Keeps no copy of n, so the second loop finds no digits.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    int greatest = 0, times = 0;
    while (n > 0) {
        if (n % 10 > greatest) {
            greatest = n % 10;
        }
        n /= 10;
    }
    while (n > 0) {
        if (n % 10 == greatest) {
            times++;
        }
        n /= 10;
    }
    cout << greatest << ' ' << times << '\n';
    return 0;
}

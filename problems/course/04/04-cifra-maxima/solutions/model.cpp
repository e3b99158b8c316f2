#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    int greatest = -1, times = 0;
    do {
        int digit = n % 10;
        if (digit > greatest) {
            greatest = digit;
            times = 1;
        } else if (digit == greatest) {
            times++;
        }
        n /= 10;
    } while (n > 0);
    cout << greatest << ' ' << times << '\n';
    return 0;
}

// Counts in an int, which cannot hold the largest answers.
#include <iostream>
using namespace std;

int main() {
    long long n;
    int c;
    cin >> n >> c;
    int total = 0;
    for (long long place = 1; place <= n; place *= 10) {
        long long before = n / place / 10;
        int digit = n / place % 10;
        long long after = n % place;
        total += before * place;
        if (digit > c) {
            total += place;
        } else if (digit == c) {
            total += after + 1;
        }
        if (c == 0) {
            total -= place;
        }
    }
    cout << total << '\n';
    return 0;
}

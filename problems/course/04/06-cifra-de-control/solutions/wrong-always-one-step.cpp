// Takes a step even when n has one digit.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    int steps = 0;
    do {
        int sum = 0;
        while (n > 0) {
            sum += n % 10;
            n /= 10;
        }
        n = sum;
        steps++;
    } while (n > 9);
    cout << n << ' ' << steps << '\n';
    return 0;
}

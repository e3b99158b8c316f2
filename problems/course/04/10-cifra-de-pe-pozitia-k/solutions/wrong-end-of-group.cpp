// Skips a group even when position k is its last.
#include <iostream>
using namespace std;

int main() {
    long long k;
    cin >> k;
    int length = 1;
    long long first = 1;  // the first number of this length
    while (k >= 9 * first * length) {
        k -= 9 * first * length;
        first *= 10;
        length++;
    }
    long long number = first + (k - 1) / length;
    int place = (k - 1) % length + 1;  // counted from the left
    for (int i = length; i > place; i--) {
        number /= 10;
    }
    cout << number % 10 << '\n';
    return 0;
}

// Goes along the tape number by number.
#include <iostream>
using namespace std;

int main() {
    long long k;
    cin >> k;
    long long number = 0, written = 0;
    while (written < k) {
        number++;
        for (long long rest = number; rest > 0; rest /= 10) {
            written++;
        }
    }
    while (written > k) {
        number /= 10;
        written--;
    }
    cout << number % 10 << '\n';
    return 0;
}

// Counts the factors 5 of every number from 1 to n.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    long long zerouri = 0;
    for (long long i = 1; i <= n; i++) {
        for (long long x = i; x % 5 == 0; x /= 5) {
            zerouri++;
        }
    }
    cout << zerouri << '\n';
    return 0;
}

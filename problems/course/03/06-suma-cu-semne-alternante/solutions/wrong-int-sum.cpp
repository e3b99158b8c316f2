// Keeps the sum in an int, which cannot hold the largest answers.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    int sum = 0;
    for (long long i = 1; i <= n; i++) {
        if (i % 2 == 1) {
            sum += i * (i + 1);
        } else {
            sum -= i * (i + 1);
        }
    }
    cout << sum << '\n';
    return 0;
}

// Looks at every digit of every page.
#include <iostream>
using namespace std;

int main() {
    long long n;
    int c;
    cin >> n >> c;
    long long total = 0;
    for (long long page = 1; page <= n; page++) {
        for (long long rest = page; rest > 0; rest /= 10) {
            if (rest % 10 == c) {
                total++;
            }
        }
    }
    cout << total << '\n';
    return 0;
}

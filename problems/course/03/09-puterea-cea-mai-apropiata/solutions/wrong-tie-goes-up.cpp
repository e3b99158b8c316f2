// Chooses the larger power in a tie.
#include <iostream>
using namespace std;

int main() {
    long long n, k;
    cin >> n >> k;
    long long below = 1;
    while (below * k <= n) {
        below *= k;
    }
    long long above = below * k;
    if (n - below < above - n) {
        cout << below << '\n';
    } else {
        cout << above << '\n';
    }
    return 0;
}

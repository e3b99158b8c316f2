// Tests whether n divides d, not whether d divides n.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    for (int d = 1; d <= n; d++) {
        if (d % n == 0) {
            cout << d << ' ';
        }
    }
    cout << '\n';
    return 0;
}

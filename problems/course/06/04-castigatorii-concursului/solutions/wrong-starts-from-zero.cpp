// Starts the maximum from 0, so it has no position when all the scores are 0.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    int maxim = 0, nr = 0, primul = 0;
    for (int i = 1; i <= n; i++) {
        int p;
        cin >> p;
        if (p > maxim) {
            maxim = p;
            nr = 1;
            primul = i;
        } else if (p == maxim) {
            nr++;
        }
    }
    cout << maxim << ' ' << nr << ' ' << primul << '\n';
    return 0;
}

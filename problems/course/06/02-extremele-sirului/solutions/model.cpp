#include <iostream>
using namespace std;

int main() {
    int n, x;
    cin >> n >> x;
    int minim = x, maxim = x;
    for (int i = 2; i <= n; i++) {
        cin >> x;
        if (x < minim) {
            minim = x;
        }
        if (x > maxim) {
            maxim = x;
        }
    }
    cout << minim << ' ' << maxim << '\n';
    return 0;
}

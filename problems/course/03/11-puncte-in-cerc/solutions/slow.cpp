// Checks every point of the square around the circle.
#include <iostream>
using namespace std;

int main() {
    long long r;
    cin >> r;
    long long points = 0;
    for (long long x = -r; x <= r; x++) {
        for (long long y = -r; y <= r; y++) {
            if (x * x + y * y <= r * r) {
                points++;
            }
        }
    }
    cout << points << '\n';
    return 0;
}

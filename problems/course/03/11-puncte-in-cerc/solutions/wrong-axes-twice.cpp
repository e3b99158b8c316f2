// Takes both axes into the quarter, so their points are counted twice.
#include <iostream>
using namespace std;

int main() {
    long long r;
    cin >> r;
    long long quarter = 0;  // the points with x >= 0 and y >= 0
    long long y = r;
    for (long long x = 0; x <= r; x++) {
        while (x * x + y * y > r * r) {
            y--;
        }
        quarter += y + 1;
    }
    cout << 4 * quarter - 3 << '\n';
    return 0;
}

// Counts in an int, which cannot hold the largest answers.
#include <iostream>
using namespace std;

int main() {
    long long r;
    cin >> r;
    int quarter = 0;  // the points with x >= 1 and y >= 0
    long long y = r;
    for (long long x = 1; x <= r; x++) {
        while (x * x + y * y > r * r) {
            y--;
        }
        quarter += y + 1;
    }
    cout << 4 * quarter + 1 << '\n';
    return 0;
}

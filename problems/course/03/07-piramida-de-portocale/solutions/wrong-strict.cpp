// Leaves out the last layer when there are exactly enough oranges.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    int side = 1;
    while (side * side < n) {
        n -= side * side;
        side++;
    }
    cout << side - 1 << ' ' << n << '\n';
    return 0;
}

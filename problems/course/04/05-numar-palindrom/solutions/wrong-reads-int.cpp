// Reads n into an int, which cannot hold it.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    long long rest = n, reversed = 0;
    while (rest > 0) {
        reversed = reversed * 10 + rest % 10;
        rest /= 10;
    }
    if (reversed == n) {
        cout << "DA\n";
    } else {
        cout << "NU\n";
    }
    return 0;
}

// Brings the small discs back to the starting rod.
#include <iostream>
using namespace std;

void hanoi(int n, char a, char b, char c) {
    if (n == 0)
        return;
    hanoi(n - 1, a, c, b);
    cout << a << ' ' << b << '\n';
    hanoi(n - 1, c, a, b);
}

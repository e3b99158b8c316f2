// Takes the last letter for the target rod.
#include <iostream>
using namespace std;

void hanoi(int n, char a, char c, char b) {
    if (n == 0)
        return;
    hanoi(n - 1, a, c, b);
    cout << a << ' ' << b << '\n';
    hanoi(n - 1, c, b, a);
}

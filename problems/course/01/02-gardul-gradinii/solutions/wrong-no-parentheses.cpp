// Forgets the parentheses, so only one side is doubled.
#include <iostream>
using namespace std;

int main() {
    int a, b;
    cin >> a >> b;
    cout << 2 * a + b << '\n';
    cout << a * b << '\n';
    return 0;
}

// Subtracts the smaller number from the greater, again and again.
#include <iostream>
using namespace std;

int main() {
    long long a, b;
    cin >> a >> b;
    while (a != b) {
        if (a > b) {
            a -= b;
        } else {
            b -= a;
        }
    }
    cout << a << '\n';
    return 0;
}

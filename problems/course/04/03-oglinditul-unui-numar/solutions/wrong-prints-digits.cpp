// Prints the digits as it finds them, leading zeros included.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    do {
        cout << n % 10;
        n /= 10;
    } while (n > 0);
    cout << '\n';
    return 0;
}

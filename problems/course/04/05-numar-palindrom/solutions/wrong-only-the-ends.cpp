// Compares only the first digit with the last.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    long long first = n;
    while (first > 9) {
        first /= 10;
    }
    if (first == n % 10) {
        cout << "DA\n";
    } else {
        cout << "NU\n";
    }
    return 0;
}

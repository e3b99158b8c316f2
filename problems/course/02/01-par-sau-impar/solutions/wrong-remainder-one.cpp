// Expects remainder 1, but a negative odd number leaves -1 in C++.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    if (n % 2 == 1) {
        cout << "IMPAR\n";
    } else {
        cout << "PAR\n";
    }
    return 0;
}

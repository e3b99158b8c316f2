#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    if (n % 2 == 0) {
        cout << "PAR\n";
    } else {
        cout << "IMPAR\n";
    }
    return 0;
}

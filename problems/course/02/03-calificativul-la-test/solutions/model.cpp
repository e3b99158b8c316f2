#include <iostream>
using namespace std;

int main() {
    int p;
    cin >> p;
    if (p < 50) {
        cout << "INSUFICIENT\n";
    } else if (p < 70) {
        cout << "SUFICIENT\n";
    } else if (p < 90) {
        cout << "BINE\n";
    } else {
        cout << "FOARTE BINE\n";
    }
    return 0;
}

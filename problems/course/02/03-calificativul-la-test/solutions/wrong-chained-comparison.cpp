// Chains comparisons as in mathematics, which here is always true.
#include <iostream>
using namespace std;

int main() {
    int p;
    cin >> p;
    if (p < 50) {
        cout << "INSUFICIENT\n";
    } else if (50 <= p <= 69) {
        cout << "SUFICIENT\n";
    } else if (70 <= p <= 89) {
        cout << "BINE\n";
    } else {
        cout << "FOARTE BINE\n";
    }
    return 0;
}

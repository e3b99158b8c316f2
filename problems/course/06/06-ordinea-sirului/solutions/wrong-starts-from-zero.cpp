// Compares the first number with a 0 that is not in the sequence.
#include <iostream>
using namespace std;

int main() {
    int n, anterior = 0;
    cin >> n;
    bool urca = false, coboara = false;
    for (int i = 1; i <= n; i++) {
        int x;
        cin >> x;
        if (x > anterior) {
            urca = true;
        }
        if (x < anterior) {
            coboara = true;
        }
        anterior = x;
    }
    if (urca && coboara) {
        cout << "NEORDONAT\n";
    } else if (urca) {
        cout << "CRESCATOR\n";
    } else if (coboara) {
        cout << "DESCRESCATOR\n";
    } else {
        cout << "CONSTANT\n";
    }
    return 0;
}

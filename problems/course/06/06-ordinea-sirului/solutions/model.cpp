#include <iostream>
using namespace std;

int main() {
    int n, anterior;
    cin >> n >> anterior;
    bool urca = false, coboara = false;
    for (int i = 2; i <= n; i++) {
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

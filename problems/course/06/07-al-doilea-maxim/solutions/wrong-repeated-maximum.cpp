// Lets a repeated maximum take second place too.
#include <iostream>
using namespace std;

int main() {
    const int NIMIC = -1000000001;  // less than any value of the sequence
    int n;
    cin >> n;
    int max1 = NIMIC, max2 = NIMIC;
    for (int i = 1; i <= n; i++) {
        int x;
        cin >> x;
        if (x > max1) {
            max2 = max1;
            max1 = x;
        } else if (x > max2) {
            max2 = x;
        }
    }
    if (max2 == NIMIC) {
        cout << "NU EXISTA\n";
    } else {
        cout << max2 << '\n';
    }
    return 0;
}

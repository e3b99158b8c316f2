// Counts down to 0 instead of 1.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    for (int i = n; i >= 0; i--) {
        cout << i << ' ';
    }
    cout << "START\n";
    return 0;
}

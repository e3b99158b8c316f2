#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    for (int i = n; i >= 1; i--) {
        cout << i << ' ';
    }
    cout << "START\n";
    return 0;
}

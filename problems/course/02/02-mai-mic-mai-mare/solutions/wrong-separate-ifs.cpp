// The else belongs only to the second if, so a < b prints two signs.
#include <iostream>
using namespace std;

int main() {
    int a, b;
    cin >> a >> b;
    if (a < b) {
        cout << "<\n";
    }
    if (a > b) {
        cout << ">\n";
    } else {
        cout << "=\n";
    }
    return 0;
}

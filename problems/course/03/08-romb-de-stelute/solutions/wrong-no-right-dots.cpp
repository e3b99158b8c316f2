// Ends each row after its stars, with no dots on the right.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    int width = 2 * n - 1;
    for (int i = 1; i <= width; i++) {
        int dots = n - i;
        if (dots < 0) {
            dots = -dots;
        }
        for (int j = 1; j <= width - dots; j++) {
            if (j <= dots) {
                cout << '.';
            } else {
                cout << '*';
            }
        }
        cout << '\n';
    }
    return 0;
}

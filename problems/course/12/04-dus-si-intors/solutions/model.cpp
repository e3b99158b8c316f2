#include <iostream>
using namespace std;

void drum(int n) {
    cout << n << ' ';
    if (n > 1) {
        drum(n / 2);
        cout << n << ' ';
    }
}

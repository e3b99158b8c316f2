// Halves n itself before the call, and so prints the half on the way back.
#include <iostream>
using namespace std;

void drum(int n) {
    cout << n << ' ';
    if (n > 1) {
        n /= 2;
        drum(n);
        cout << n << ' ';
    }
}

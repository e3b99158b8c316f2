// Keeps the count in 32 bits.
#include <iostream>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    int ultimulEgal = 0, ultimulMare = 0;
    unsigned int nr = 0;
    for (int i = 1; i <= n; i++) {
        int x;
        cin >> x;
        if (x == k) {
            ultimulEgal = i;
        }
        if (x > k) {
            ultimulMare = i;
        }
        if (ultimulEgal > ultimulMare) {
            nr += ultimulEgal - ultimulMare;
        }
    }
    cout << nr << '\n';
    return 0;
}

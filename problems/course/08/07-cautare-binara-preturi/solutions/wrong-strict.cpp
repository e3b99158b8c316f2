// Leaves out the prices equal to x.
#include <iostream>
using namespace std;

int a[300001];

int main() {
    int n, q;
    cin >> n >> q;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    for (int i = 1; i <= q; i++) {
        int x;
        cin >> x;
        int st = 1, dr = n, ultima = 0;
        while (st <= dr) {
            int mij = (st + dr) / 2;
            if (a[mij] < x) {
                ultima = mij;
                st = mij + 1;
            } else {
                dr = mij - 1;
            }
        }
        cout << ultima << ' ';
    }
    cout << '\n';
    return 0;
}

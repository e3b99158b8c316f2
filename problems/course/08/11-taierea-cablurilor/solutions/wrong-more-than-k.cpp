// Asks for more than k pieces.
#include <iostream>
using namespace std;

int a[10001];

int main() {
    int n, k;
    cin >> n >> k;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    int st = 1, dr = 1000000000, raspuns = 0;
    while (st <= dr) {
        int mij = (st + dr) / 2;
        long long bucati = 0;
        for (int i = 1; i <= n; i++)
            bucati += a[i] / mij;
        if (bucati > k) {
            raspuns = mij;
            st = mij + 1;
        } else {
            dr = mij - 1;
        }
    }
    cout << raspuns << '\n';
    return 0;
}

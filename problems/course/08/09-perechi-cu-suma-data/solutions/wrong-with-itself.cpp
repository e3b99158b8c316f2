// Counts x before it looks for partners, so x may pair with itself.
#include <iostream>
using namespace std;

long long f[1000];

int main() {
    int n, s;
    cin >> n >> s;
    long long perechi = 0;
    for (int i = 1; i <= n; i++) {
        int x;
        cin >> x;
        f[x]++;
        if (s - x >= 0 && s - x <= 999)
            perechi += f[s - x];
    }
    cout << perechi << '\n';
    return 0;
}

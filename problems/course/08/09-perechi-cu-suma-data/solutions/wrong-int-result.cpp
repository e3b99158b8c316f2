// Keeps the number of pairs in an int, which is too small.
#include <iostream>
using namespace std;

long long f[1000];

int main() {
    int n, s;
    cin >> n >> s;
    int perechi = 0;
    for (int i = 1; i <= n; i++) {
        int x;
        cin >> x;
        if (s - x >= 0 && s - x <= 999)
            perechi += f[s - x];
        f[x]++;
    }
    cout << perechi << '\n';
    return 0;
}

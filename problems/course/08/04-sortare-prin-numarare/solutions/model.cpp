#include <iostream>
using namespace std;

int f[199];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++) {
        int t;
        cin >> t;
        f[t + 99]++;
    }
    for (int t = -99; t <= 99; t++)
        for (int j = 1; j <= f[t + 99]; j++)
            cout << t << ' ';
    cout << '\n';
    return 0;
}

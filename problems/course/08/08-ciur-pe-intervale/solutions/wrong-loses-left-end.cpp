// Leaves out the left end of the range.
#include <iostream>
using namespace std;

bool taiat[400001];
int prime[400001]; // câte numere prime sunt până la i

int main() {
    int n, q;
    cin >> n >> q;
    for (int i = 2; i * i <= n; i++)
        if (!taiat[i])
            for (int j = i * i; j <= n; j += i)
                taiat[j] = true;
    for (int i = 2; i <= n; i++) {
        prime[i] = prime[i - 1];
        if (!taiat[i])
            prime[i]++;
    }
    for (int i = 1; i <= q; i++) {
        int a, b;
        cin >> a >> b;
        cout << prime[b] - prime[a] << '\n';
    }
    return 0;
}

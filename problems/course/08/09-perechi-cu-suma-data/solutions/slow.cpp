// Tries every pair.
#include <iostream>
using namespace std;

int a[200001];

int main() {
    int n, s;
    cin >> n >> s;
    for (int i = 1; i <= n; i++)
        cin >> a[i];
    long long perechi = 0;
    for (int i = 1; i < n; i++)
        for (int j = i + 1; j <= n; j++)
            if (a[i] + a[j] == s)
                perechi++;
    cout << perechi << '\n';
    return 0;
}

// Extends a segment from each start, step by step.
#include <iostream>
using namespace std;

int a[200001];

int main() {
    int n, k;
    cin >> n >> k;
    for (int i = 1; i <= n; i++) {
        cin >> a[i];
    }
    long long nr = 0;
    for (int i = 1; i <= n; i++) {
        int maxim = 0;
        for (int j = i; j <= n; j++) {
            if (a[j] > maxim) {
                maxim = a[j];
            }
            if (maxim == k) {
                nr++;
            }
        }
    }
    cout << nr << '\n';
    return 0;
}

// Swaps the scores, but not the contest numbers.
#include <iostream>
#include <utility>
using namespace std;

int p[1001], nr[1001];

int main() {
    int n;
    cin >> n;
    for (int i = 1; i <= n; i++) {
        cin >> p[i];
        nr[i] = i;
    }
    for (int i = 1; i < n; i++)
        for (int j = i + 1; j <= n; j++)
            if (p[j] > p[i] || (p[j] == p[i] && nr[j] < nr[i])) {
                swap(p[i], p[j]);
            }
    for (int i = 1; i <= n; i++)
        cout << nr[i] << ' ';
    cout << '\n';
    return 0;
}

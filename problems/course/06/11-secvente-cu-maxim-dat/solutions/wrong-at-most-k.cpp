// Counts the segments whose maximum is at most k, whether or not they hold k.
#include <iostream>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    long long lungime = 0, nr = 0;
    for (int i = 1; i <= n; i++) {
        int x;
        cin >> x;
        if (x <= k) {
            lungime++;
        } else {
            lungime = 0;
        }
        nr += lungime;
    }
    cout << nr << '\n';
    return 0;
}

// Tries every first term, and adds terms until the sum reaches n.
#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    bool found = false;
    for (long long first = n / 2; first >= 1; first--) {
        long long sum = first, last = first;
        while (sum < n) {
            last++;
            sum += last;
        }
        if (sum == n) {
            cout << first << ' ' << last << '\n';
            found = true;
        }
    }
    if (!found) {
        cout << "NU EXISTA\n";
    }
    return 0;
}

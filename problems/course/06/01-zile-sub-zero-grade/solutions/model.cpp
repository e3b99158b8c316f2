#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    int negative = 0, nule = 0, pozitive = 0;
    for (int i = 1; i <= n; i++) {
        int t;
        cin >> t;
        if (t < 0) {
            negative++;
        } else if (t == 0) {
            nule++;
        } else {
            pozitive++;
        }
    }
    cout << negative << ' ' << nule << ' ' << pozitive << '\n';
    return 0;
}

#include <iostream>
using namespace std;

int main() {
    long long a, b;
    int n;
    cin >> a >> b >> n;
    for (int i = 2; i <= n; i++) {
        long long c = a + b;
        a = b;
        b = c;
    }
    cout << a << '\n';
    return 0;
}

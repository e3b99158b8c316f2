// Starts from a, which is wrong when b is 0.
#include <iostream>
using namespace std;

int main() {
    int a, b;
    cin >> a >> b;
    long long power = a;
    for (int i = 2; i <= b; i++) {
        power *= a;
    }
    cout << power << '\n';
    return 0;
}

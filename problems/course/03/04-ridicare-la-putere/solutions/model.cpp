#include <iostream>
using namespace std;

int main() {
    int a, b;
    cin >> a >> b;
    long long power = 1;
    for (int i = 1; i <= b; i++) {
        power *= a;
    }
    cout << power << '\n';
    return 0;
}

// Uses pow, whose double loses the last digits of a large power.
#include <iostream>
#include <cmath>
using namespace std;

int main() {
    int a, b;
    cin >> a >> b;
    long long power = pow(a, b);
    cout << power << '\n';
    return 0;
}

// Starts the product from n, so 0! comes out as 0.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    long long product = n;
    for (int i = 1; i < n; i++) {
        product *= i;
    }
    cout << product << '\n';
    return 0;
}

// Takes % for the quotient and / for the remainder.
#include <iostream>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    cout << n % k << ' ' << n / k << '\n';
    return 0;
}

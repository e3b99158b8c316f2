// Gathers the digits in one number, which cannot hold thirty of them.
#include <iostream>
using namespace std;

int main() {
    int n, b;
    cin >> n >> b;
    unsigned long long written = 0, place = 1;
    while (n > 0) {
        written += n % b * place;
        place *= 10;
        n /= b;
    }
    cout << written << '\n';
    return 0;
}

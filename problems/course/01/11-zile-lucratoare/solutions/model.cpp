#include <iostream>
using namespace std;

int main() {
    long long a, b;
    cin >> a >> b;
    long long inainte = a - 1;
    long long panaLaB = b - b / 7 - (b + 1) / 7;
    long long inainteDeA = inainte - inainte / 7 - (inainte + 1) / 7;
    cout << panaLaB - inainteDeA << '\n';
    return 0;
}

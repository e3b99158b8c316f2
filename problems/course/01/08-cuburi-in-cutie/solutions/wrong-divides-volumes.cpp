// Divides the volumes, as if the cubes could be cut.
#include <iostream>
using namespace std;

int main() {
    long long a, b, c, k;
    cin >> a >> b >> c >> k;
    long long cuburi = a * b * c / (k * k * k);
    cout << cuburi << '\n';
    return 0;
}

#include <iostream>
using namespace std;

int main() {
    long long a, b, c, k;
    cin >> a >> b >> c >> k;
    long long cuburi = (a / k) * (b / k) * (c / k);
    cout << cuburi << '\n';
    return 0;
}

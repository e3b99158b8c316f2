// Divides n itself, so the last flat of a floor moves to the next floor.
#include <iostream>
using namespace std;

int main() {
    int e, k, n;
    cin >> e >> k >> n;
    int peScara = (e + 1) * k;
    int inainte = n;
    int scara = inainte / peScara + 1;
    int etaj = inainte % peScara / k;
    cout << scara << ' ' << etaj << '\n';
    return 0;
}

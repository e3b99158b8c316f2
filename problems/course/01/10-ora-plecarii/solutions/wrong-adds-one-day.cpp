// Adds one day, which is too little for a longer journey.
#include <iostream>
using namespace std;

int main() {
    int h, m, d;
    cin >> h >> m >> d;
    int zi = 24 * 60;
    int sosire = h * 60 + m;
    int plecare = (sosire + zi - d) % zi;
    cout << plecare / 60 << ' ' << plecare % 60 << '\n';
    return 0;
}

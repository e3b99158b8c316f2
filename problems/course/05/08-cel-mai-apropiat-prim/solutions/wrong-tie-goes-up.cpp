// Chooses the greater prime when two are equally near.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    int raspuns = -1;
    for (int distanta = 0; raspuns == -1; distanta++) {
        for (int semn = -1; semn <= 1 && raspuns == -1; semn += 2) {
            int x = n - semn * distanta;
            bool prim = x >= 2;
            for (int d = 2; d * d <= x && prim; d++) {
                if (x % d == 0) {
                    prim = false;
                }
            }
            if (prim) {
                raspuns = x;
            }
        }
    }
    cout << raspuns << '\n';
    return 0;
}

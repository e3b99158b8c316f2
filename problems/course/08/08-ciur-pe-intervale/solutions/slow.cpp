// Tests every number of every range.
#include <iostream>
using namespace std;

int main() {
    int n, q;
    cin >> n >> q;
    for (int i = 1; i <= q; i++) {
        int a, b, cate = 0;
        cin >> a >> b;
        for (int x = a; x <= b; x++) {
            bool prim = x >= 2;
            for (int d = 2; d * d <= x && prim; d++)
                if (x % d == 0)
                    prim = false;
            if (prim)
                cate++;
        }
        cout << cate << '\n';
    }
    return 0;
}

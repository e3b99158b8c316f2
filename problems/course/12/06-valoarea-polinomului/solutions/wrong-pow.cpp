// Uses pow, whose real numbers lose the last digits of a large result.
#include <cmath>

long long valoare(int a[], int n, int x) {
    if (n == 1)
        return a[0];
    return a[0] * pow(x, n - 1) + valoare(a + 1, n - 1, x);
}

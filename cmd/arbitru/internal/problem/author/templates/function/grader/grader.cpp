#include <cstdio>
#include "sum.h"

static int a[100000];

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (std::scanf("%d", &a[i]) != 1) return 1;
    std::printf("%lld\n", total(n, a));
}

// The least famous can beat everyone in turn, and no order does better: sum - N * min, in O(N).
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n, fame, lowest = 999999999;
    long long sum = 0;
    if (scanf("%d", &n) != 1) return EXIT_FAILURE;
    for (int i = 0; i < n; i++) {
        if (scanf("%d", &fame) != 1) return EXIT_FAILURE;
        sum += fame;
        if (fame < lowest) lowest = fame;
    }
    long long total = sum - (long long)n * lowest;
    printf("%lld\n", total);
    return EXIT_SUCCESS;
}

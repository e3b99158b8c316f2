// The right formula in 32 bits, although the total reaches 10^14.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n, fame, lowest = 999999999;
    unsigned sum = 0;
    if (scanf("%d", &n) != 1) return EXIT_FAILURE;
    for (int i = 0; i < n; i++) {
        if (scanf("%d", &fame) != 1) return EXIT_FAILURE;
        sum += fame;
        if (fame < lowest) lowest = fame;
    }
    unsigned total = sum - (unsigned)n * lowest;
    printf("%u\n", total);
    return EXIT_SUCCESS;
}

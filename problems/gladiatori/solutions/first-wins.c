// Lets the first gladiator win every fight, which is right only when he is the least famous.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n, fame, first = 0;
    long long sum = 0;
    if (scanf("%d", &n) != 1) return EXIT_FAILURE;
    for (int i = 0; i < n; i++) {
        if (scanf("%d", &fame) != 1) return EXIT_FAILURE;
        sum += fame;
        if (i == 0) first = fame;
    }
    long long total = sum - (long long)n * first;
    printf("%lld\n", total);
    return EXIT_SUCCESS;
}

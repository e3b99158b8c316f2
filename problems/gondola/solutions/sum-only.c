// Answers only the first question, which is worth 40% of each test.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    FILE *in = fopen("gondola.in", "r"), *out = fopen("gondola.out", "w");
    int n, pole;
    long long total = 0;
    if (fscanf(in, "%d", &n) != 1) return EXIT_FAILURE;
    for (int i = 0; i < n && fscanf(in, "%d", &pole) == 1; i++) total += pole + i % 3 + 1;
    fprintf(out, "%lld\n", total);
    return EXIT_SUCCESS;
}

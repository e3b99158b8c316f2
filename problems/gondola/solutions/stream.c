// One pass that keeps the last height and the last difference: O(n) time, no array.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    FILE *in = fopen("gondola.in", "r"), *out = fopen("gondola.out", "w");
    int n, pole, lastHeight = 0, lastDifference = 0, steepest = 0, sharpest = 0;
    long long total = 0;
    if (fscanf(in, "%d", &n) != 1) return EXIT_FAILURE;
    for (int i = 0; i < n; i++) {
        if (fscanf(in, "%d", &pole) != 1) return EXIT_FAILURE;
        int height = pole + i % 3 + 1;
        int difference = abs(height - lastHeight);
        int change = abs(difference - lastDifference);
        total += height;
        if (i >= 1 && difference > steepest) steepest = difference;
        if (i >= 2 && change > sharpest) sharpest = change;
        lastHeight = height;
        lastDifference = difference;
    }
    fprintf(out, "%lld\n%d\n%d\n", total, steepest, sharpest);
    return EXIT_SUCCESS;
}

// Computes the right answers, then prints them to the screen instead of gondola.out.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    FILE *in = fopen("gondola.in", "r");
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
    printf("%lld\n%d\n%d\n", total, steepest, sharpest);
    return EXIT_SUCCESS;
}

// With no room for an array, it reads the file again from its start for each pole: O(n^2) time.
#include <stdio.h>
#include <stdlib.h>

static FILE *in;

static int height(int position) {
    int pole;
    rewind(in);
    for (int i = -1; i <= position; i++)
        if (fscanf(in, "%d", &pole) != 1) exit(EXIT_FAILURE);
    return pole + position % 3 + 1;
}

int main(void) {
    in = fopen("gondola.in", "r");
    FILE *out = fopen("gondola.out", "w");
    int n, lastHeight = 0, lastDifference = 0, steepest = 0, sharpest = 0;
    long long total = 0;
    if (fscanf(in, "%d", &n) != 1) return EXIT_FAILURE;
    for (int i = 0; i < n; i++) {
        int here = height(i);
        int difference = abs(here - lastHeight);
        int change = abs(difference - lastDifference);
        total += here;
        if (i >= 1 && difference > steepest) steepest = difference;
        if (i >= 2 && change > sharpest) sharpest = change;
        lastHeight = here;
        lastDifference = difference;
    }
    fprintf(out, "%lld\n%d\n%d\n", total, steepest, sharpest);
    return EXIT_SUCCESS;
}

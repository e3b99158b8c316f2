// Once the middle cut j is fixed, the best i and the best k do not depend on each other. O(N^2).
// Taking the earlier of each cut from two best answers gives a best answer, so the smallest j
// also comes with the smallest i.
#include <stdio.h>
#include <stdlib.h>

enum { ROOM = 5010 };
int a[ROOM], head[ROOM], tail[ROOM]; // the costs of a[1..i] and of a[i..n]
int low, high;

static void startRun(int value) { low = high = value; }

static int extendRun(int value) {
    if (value < low) low = value;
    if (value > high) high = value;
    return high - low;
}

int main(void) {
    FILE *in = fopen("split.in", "r"), *out = fopen("split.out", "w");
    int n;
    if (fscanf(in, "%d", &n) != 1) return EXIT_FAILURE;
    for (int i = 1; i <= n; i++)
        if (fscanf(in, "%d", &a[i]) != 1) return EXIT_FAILURE;
    startRun(a[1]);
    for (int i = 2; i <= n; i++) head[i] = extendRun(a[i]);
    startRun(a[n]);
    for (int i = n - 1; i >= 1; i--) tail[i] = extendRun(a[i]);

    int best = -1, bestI = 0, bestJ = 0, bestK = 0;
    for (int j = 4; j <= n - 4; j++) {
        int left = -1, leftI = 0, right = -1, rightK = 0;
        startRun(a[j]);
        for (int i = j - 2; i >= 2; i--) {
            int sum = head[i] + extendRun(a[i + 1]);
            if (sum >= left) left = sum, leftI = i;
        }
        startRun(a[j + 1]);
        for (int k = j + 2; k <= n - 2; k++) {
            int sum = extendRun(a[k]) + tail[k + 1];
            if (sum > right) right = sum, rightK = k;
        }
        if (left + right > best)
            best = left + right, bestI = leftI, bestJ = j, bestK = rightK;
    }
    fprintf(out, "%d\n%d %d %d\n", best, bestI, bestJ, bestK);
    return EXIT_SUCCESS;
}

// best[r][i] is the best sum for a[i..] in r runs, and cut[r][i] the earliest end of the first
// of them that reaches it. O(N^2).
#include <stdio.h>
#include <stdlib.h>

enum { ROOM = 5010, LEVELS = 8, IMPOSSIBLE = -1000000000 };
int a[ROOM], best[LEVELS][ROOM], cut[LEVELS][ROOM];

int main(void) {
    FILE *in = fopen("split.in", "r"), *out = fopen("split.out", "w");
    int n;
    if (fscanf(in, "%d", &n) != 1) return EXIT_FAILURE;
    for (int i = 0; i < n; i++) {
        if (fscanf(in, "%d", &a[i]) != 1) return EXIT_FAILURE;
        best[0][i] = IMPOSSIBLE;
    }
    for (int runs = 1; runs <= 4; runs++)
        for (int start = 0; start <= n; start++) {
            int low = a[start], high = a[start], top = IMPOSSIBLE;
            for (int end = start + 2; end <= n; end++) {
                if (a[end - 1] < low) low = a[end - 1];
                if (a[end - 1] > high) high = a[end - 1];
                int sum = high - low + best[runs - 1][end];
                if (sum > top) {
                    top = sum;
                    cut[runs][start] = end;
                }
            }
            best[runs][start] = top;
        }
    int i = cut[4][0], j = cut[3][i], k = cut[2][j];
    fprintf(out, "%d\n%d %d %d\n", best[4][0], i, j, k);
    return EXIT_SUCCESS;
}

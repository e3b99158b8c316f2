// Right and O(N^2), but it stores the cost of every run: 100 MB when N is 5000.
#include <stdio.h>
#include <stdlib.h>

enum { ROOM = 5001, IMPOSSIBLE = -1000000000 };
long long cost[ROOM][ROOM], best[5][ROOM];
int a[ROOM], cut[5][ROOM];

int main(void) {
    FILE *in = fopen("split.in", "r"), *out = fopen("split.out", "w");
    int n;
    if (fscanf(in, "%d", &n) != 1) return EXIT_FAILURE;
    for (int i = 0; i < n; i++) {
        if (fscanf(in, "%d", &a[i]) != 1) return EXIT_FAILURE;
        best[0][i] = IMPOSSIBLE;
    }
    for (int start = 0; start < n; start++)
        for (int end = start + 1, low = a[start], high = a[start]; end <= n; end++) {
            if (a[end - 1] < low) low = a[end - 1];
            if (a[end - 1] > high) high = a[end - 1];
            cost[start][end] = high - low;
        }
    for (int runs = 1; runs <= 4; runs++)
        for (int start = 0; start <= n; start++) {
            best[runs][start] = IMPOSSIBLE;
            for (int end = start + 2; end <= n; end++)
                if (cost[start][end] + best[runs - 1][end] > best[runs][start]) {
                    best[runs][start] = cost[start][end] + best[runs - 1][end];
                    cut[runs][start] = end;
                }
        }
    int i = cut[4][0], j = cut[3][i], k = cut[2][j];
    fprintf(out, "%lld\n%d %d %d\n", best[4][0], i, j, k);
    return EXIT_SUCCESS;
}

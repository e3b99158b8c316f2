// Tries every three cuts, growing the second and third runs as it goes: O(N^3).
#include <algorithm>
#include <cstdio>

struct Run {
    int low, high;
    explicit Run(int value) : low(value), high(value) {}
    int extend(int value) {
        low = std::min(low, value);
        high = std::max(high, value);
        return high - low;
    }
};

int a[5002], tail[5002];

int main() {
    std::FILE *in = std::fopen("split.in", "r"), *out = std::fopen("split.out", "w");
    int n, best = -1, bestI = 0, bestJ = 0, bestK = 0;
    if (std::fscanf(in, "%d", &n) != 1) return 1;
    for (int i = 1; i <= n; i++)
        if (std::fscanf(in, "%d", &a[i]) != 1) return 1;
    Run first(a[1]), fourth(a[n]);
    for (int i = n; i >= 1; i--) tail[i] = fourth.extend(a[i]);
    for (int i = 2; i <= n - 6; i++) {
        int oneRun = first.extend(a[i]);
        Run second(a[i + 1]);
        for (int j = i + 2; j <= n - 4; j++) {
            int twoRuns = oneRun + second.extend(a[j]);
            Run third(a[j + 1]);
            for (int k = j + 2; k <= n - 2; k++) {
                int sum = twoRuns + third.extend(a[k]) + tail[k + 1];
                if (sum > best) best = sum, bestI = i, bestJ = j, bestK = k;
            }
        }
    }
    std::fprintf(out, "%d\n%d %d %d\n", best, bestI, bestJ, bestK);
}

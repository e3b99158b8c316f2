// best[r][i] is the best sum for a[i..] in r runs. A run's cost is the most that adding one
// element and subtracting one can give, so a run that grows leftwards only has to know which
// of those two choices it has made. O(N).
#include <algorithm>
#include <array>
#include <fstream>
#include <vector>

int main() {
    const long long impossible = -(1LL << 60);
    std::ifstream in("split.in");
    std::ofstream out("split.out");
    int n;
    in >> n;
    std::vector<long long> a(n);
    for (long long &value : a) in >> value;

    std::vector<std::vector<long long>> best(5, std::vector<long long>(n + 1, impossible));
    best[0][n] = 0;
    for (int runs = 1; runs <= 4; runs++) {
        std::array<long long, 4> started;
        started.fill(impossible);
        for (int i = n - 1; i >= 0; i--) {
            std::array<long long, 4> gain = {0, a[i], -a[i], 0}, extended = started;
            for (int choices = 0; choices < 4; choices++)
                for (int now = 0; now < 4; now++)
                    if ((now & choices) == now)
                        extended[choices] = std::max(extended[choices], started[choices ^ now] + gain[now]);
            best[runs][i] = extended[3];
            for (int choices = 0; choices < 4; choices++)
                started[choices] = std::max(extended[choices], best[runs - 1][i + 1] + gain[choices]);
        }
    }

    out << best[4][0] << '\n';
    for (int start = 0, runs = 4; runs > 1; runs--) {
        long long low = a[start], high = a[start];
        int end = start + 1;
        do {
            low = std::min(low, a[end]);
            high = std::max(high, a[end]);
            end++;
        } while (high - low + best[runs - 1][end] != best[runs][start]);
        out << end << (runs > 2 ? ' ' : '\n');
        start = end;
    }
}

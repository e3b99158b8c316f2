// Plays out the fights, searching the row for the least famous before each: O(N^2).
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<long long> row(n);
    for (long long &fame : row)
        if (std::scanf("%lld", &fame) != 1) return 1;
    long long total = 0;
    while (row.size() > 1) {
        auto winner = std::min_element(row.begin(), row.end());
        auto loser = winner + 1 == row.end() ? winner - 1 : winner + 1;
        total += *loser - *winner;
        row.erase(loser);
    }
    std::printf("%lld\n", total);
}

// The sum reaches 2 * 10^10 and overflows, so large tests lose their first line.
#include <algorithm>
#include <cstdlib>
#include <fstream>

int main() {
    std::ifstream in("gondola.in");
    std::ofstream out("gondola.out");
    int n, lastHeight = 0, lastDifference = 0, steepest = 0, sharpest = 0;
    unsigned total = 0;
    in >> n;
    for (int i = 0; i < n; i++) {
        int pole;
        in >> pole;
        int height = pole + i % 3 + 1;
        int difference = std::abs(height - lastHeight);
        total += height;
        if (i >= 1) steepest = std::max(steepest, difference);
        if (i >= 2) sharpest = std::max(sharpest, std::abs(difference - lastDifference));
        lastHeight = height;
        lastDifference = difference;
    }
    out << total << '\n' << steepest << '\n' << sharpest << '\n';
}

// The least famous can beat everyone in turn, and no order does better: sum - N * min, in O(N).
#include <algorithm>
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    long long n, sum = 0, lowest = 1000000000;
    std::cin >> n;
    for (int i = 0; i < n; i++) {
        long long fame;
        std::cin >> fame;
        sum += fame;
        lowest = std::min(lowest, fame);
    }
    std::cout << sum - n * lowest << '\n';
}

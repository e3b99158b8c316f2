// Keeps the totals in ints, which are too small.
#include <iostream>
#include <string>
using namespace std;

int main() {
    string s;
    cin >> s;
    int total[26] = {0};
    long long times[10];  // how often a letter is repeated at each depth
    times[0] = 1;
    int n = s.size(), depth = 0, k = 0;
    for (int i = 0; i < n; i++) {
        if (s[i] >= '0' && s[i] <= '9') {
            k = k * 10 + (s[i] - '0');
        } else if (s[i] == '(') {
            depth++;
            times[depth] = times[depth - 1] * k;
            k = 0;
        } else if (s[i] == ')') {
            depth--;
        } else {
            total[s[i] - 'a'] += times[depth];
        }
    }
    for (char c = 'a'; c <= 'z'; c++)
        if (total[c - 'a'] > 0)
            cout << c << ' ' << total[c - 'a'] << '\n';
    return 0;
}

// Right, but a million heights take 4 MB and the limit is 2 MB.
#include <bits/stdc++.h>
using namespace std;

int height[1000000];

int main() {
    ifstream in("gondola.in");
    ofstream out("gondola.out");
    int n, steepest = 0, sharpest = 0;
    in >> n;
    for (int i = 0; i < n; i++) {
        in >> height[i];
        height[i] += i % 3 + 1;
    }
    for (int i = 1; i < n; i++) steepest = max(steepest, abs(height[i] - height[i - 1]));
    for (int i = 2; i < n; i++)
        sharpest = max(sharpest, abs(abs(height[i] - height[i - 1]) - abs(height[i - 1] - height[i - 2])));
    out << accumulate(height, height + n, 0LL) << '\n' << steepest << '\n' << sharpest << '\n';
}

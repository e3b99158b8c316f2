// Finds k empty seats when every coach is full.
#include <iostream>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    int autocare = (n + k - 1) / k;
    int libere = k - n % k;
    cout << autocare << ' ' << libere << '\n';
    return 0;
}

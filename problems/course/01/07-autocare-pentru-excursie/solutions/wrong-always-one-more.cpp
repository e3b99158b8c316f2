// Adds a coach even when the others are enough.
#include <iostream>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    int autocare = n / k + 1;
    int libere = autocare * k - n;
    cout << autocare << ' ' << libere << '\n';
    return 0;
}

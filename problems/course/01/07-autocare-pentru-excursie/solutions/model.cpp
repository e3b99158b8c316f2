#include <iostream>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    int autocare = (n + k - 1) / k;
    int libere = autocare * k - n;
    cout << autocare << ' ' << libere << '\n';
    return 0;
}

// Counts every segment that holds k, even with a greater value in it.
#include <iostream>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    int ultimulEgal = 0;
    long long nr = 0;
    for (int i = 1; i <= n; i++) {
        int x;
        cin >> x;
        if (x == k) {
            ultimulEgal = i;
        }
        nr += ultimulEgal;
    }
    cout << nr << '\n';
    return 0;
}

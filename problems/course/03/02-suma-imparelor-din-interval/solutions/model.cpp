#include <iostream>
using namespace std;

int main() {
    int a, b;
    cin >> a >> b;
    long long sum = 0;
    for (int i = a; i <= b; i++) {
        if (i % 2 == 1) {
            sum += i;
        }
    }
    cout << sum << '\n';
    return 0;
}

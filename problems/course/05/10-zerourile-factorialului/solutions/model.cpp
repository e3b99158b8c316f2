#include <iostream>
using namespace std;

int main() {
    long long n;
    cin >> n;
    long long zerouri = 0;
    while (n >= 5) {
        n /= 5;
        zerouri += n;
    }
    cout << zerouri << '\n';
    return 0;
}

#include <iostream>
using namespace std;

int main() {
    long long n;
    int c;
    cin >> n >> c;
    long long result = 0, place = 1;
    do {
        int digit = n % 10;
        if (digit != c) {
            result += digit * place;
            place *= 10;
        }
        n /= 10;
    } while (n > 0);
    if (place == 1) {
        cout << "NU EXISTA\n";
    } else {
        cout << result << '\n';
    }
    return 0;
}

// Builds the reverse in an int, which cannot always hold it.
#include <iostream>
using namespace std;

int main() {
    int n;
    cin >> n;
    int reversed = 0;
    while (n > 0) {
        reversed = reversed * 10 + n % 10;
        n /= 10;
    }
    cout << reversed << '\n';
    return 0;
}

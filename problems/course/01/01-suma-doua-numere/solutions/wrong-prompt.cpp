// Prints words that the statement does not ask for.
#include <iostream>
using namespace std;

int main() {
    int a, b;
    cin >> a >> b;
    cout << "Suma este " << a + b << '\n';
    return 0;
}

#include <iomanip>
#include <iostream>
using namespace std;

int main() {
    int suma = 0, nr = 0, nota;
    cin >> nota;
    while (nota != 0) {
        suma += nota;
        nr++;
        cin >> nota;
    }
    if (nr == 0) {
        cout << "NU EXISTA\n";
    } else {
        cout << fixed << setprecision(4) << (double) suma / nr << '\n';
    }
    return 0;
}

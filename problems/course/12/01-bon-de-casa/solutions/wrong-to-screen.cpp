// Opens the output file, but prints on the screen.
#include <fstream>
#include <iostream>
using namespace std;

int main() {
    ifstream fin("bon.in");
    ofstream fout("bon.out");
    int n, total = 0;
    fin >> n;
    for (int i = 1; i <= n; i++) {
        int b, p;
        fin >> b >> p;
        total += b * p;
    }
    cout << total << '\n';
    return 0;
}

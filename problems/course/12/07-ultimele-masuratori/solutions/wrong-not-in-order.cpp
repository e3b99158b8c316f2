// Writes the array from its first place, not from the oldest measurement.
#include <fstream>
using namespace std;

int ultimele[1000];

int main() {
    ifstream fin("masuratori.in");
    ofstream fout("masuratori.out");
    int k, x, n = 0;
    fin >> k;
    while (fin >> x) {
        ultimele[n % k] = x;
        n++;
    }
    int prima = n - k;
    if (prima < 0)
        prima = 0;
    for (int i = 0; i < n - prima; i++)
        fout << ultimele[i % k] << '\n';
    return 0;
}

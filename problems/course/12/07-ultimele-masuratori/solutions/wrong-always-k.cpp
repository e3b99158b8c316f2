// Writes k values even if there were fewer measurements.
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
    for (int i = n; i < n + k; i++)
        fout << ultimele[i % k] << '\n';
    return 0;
}

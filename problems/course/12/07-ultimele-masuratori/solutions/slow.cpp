// Keeps all the measurements, which do not fit in memory.
#include <fstream>
using namespace std;

int v[600000];

int main() {
    ifstream fin("masuratori.in");
    ofstream fout("masuratori.out");
    int k, x, n = 0;
    fin >> k;
    while (fin >> x)
        v[n++] = x;
    for (int i = 0; i < n; i++)
        if (i >= n - k)
            fout << v[i] << '\n';
    return 0;
}

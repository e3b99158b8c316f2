// Keeps and sorts all the votes, which do not fit in memory.
#include <algorithm>
#include <fstream>
using namespace std;

int v[600000];

int main() {
    ifstream fin("vot.in");
    ofstream fout("vot.out");
    int n, m;
    fin >> n >> m;
    int total = n * m;
    for (int i = 0; i < total; i++)
        fin >> v[i];
    sort(v, v + total);
    int candidat = v[total / 2], voturi = 0;
    for (int i = 0; i < total; i++)
        if (v[i] == candidat)
            voturi++;
    if (2 * voturi > total)
        fout << candidat << ' ' << voturi << '\n';
    else
        fout << "NU EXISTA\n";
    return 0;
}

// Keeps and sorts all the scores, which do not fit in memory.
#include <algorithm>
#include <fstream>
using namespace std;

int p[600000];

int main() {
    ifstream fin("calificare.in");
    ofstream fout("calificare.out");
    int n, m, k;
    fin >> n >> m >> k;
    int total = n * m;
    for (int i = 0; i < total; i++)
        fin >> p[i];
    sort(p, p + total);
    int prag = p[total - k], calificati = 0;
    for (int i = 0; i < total; i++)
        if (p[i] >= prag)
            calificati++;
    fout << prag << ' ' << calificati << '\n';
    return 0;
}

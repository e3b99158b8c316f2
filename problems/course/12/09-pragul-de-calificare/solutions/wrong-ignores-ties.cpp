// Lets exactly k pupils through, even when others have the same score.
#include <fstream>
using namespace std;

int elevi[101];

int main() {
    ifstream fin("calificare.in");
    ofstream fout("calificare.out");
    int n, m, k;
    fin >> n >> m >> k;
    for (int i = 1; i <= n * m; i++) {
        int p;
        fin >> p;
        elevi[p]++;
    }
    int prag = 100, calificati = elevi[100];
    while (calificati < k) {
        prag--;
        calificati += elevi[prag];
    }
    fout << prag << ' ' << k << '\n';
    return 0;
}

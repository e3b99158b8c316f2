// Lets a mascot win with exactly half of the votes.
#include <fstream>
using namespace std;

int main() {
    ifstream fin("vot.in");
    ofstream fout("vot.out");
    int n, m, x;
    fin >> n >> m;
    int candidat = 0, avans = 0;
    for (int i = 1; i <= n * m; i++) {
        fin >> x;
        if (avans == 0)
            candidat = x;
        if (x == candidat)
            avans++;
        else
            avans--;
    }

    fin.close();
    fin.open("vot.in");
    fin >> n >> m;
    int voturi = 0;
    while (fin >> x)
        if (x == candidat)
            voturi++;

    if (2 * voturi >= n * m)
        fout << candidat << ' ' << voturi << '\n';
    else
        fout << "NU EXISTA\n";
    return 0;
}

// Takes a day with 0 steps for the end of the data.
#include <fstream>
using namespace std;

int main() {
    ifstream fin("pasi.in");
    ofstream fout("pasi.out");
    int x = 0, zile = 0, total = 0, active = 0;
    while (fin >> x && x != 0) {
        zile++;
        total += x;
        if (x >= 10000)
            active++;
    }
    fout << zile << ' ' << total << ' ' << active << '\n';
    return 0;
}

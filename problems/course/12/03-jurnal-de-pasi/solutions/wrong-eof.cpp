// Asks for the end of the file before reading, so it counts one day too many.
#include <fstream>
using namespace std;

int main() {
    ifstream fin("pasi.in");
    ofstream fout("pasi.out");
    int x = 0, zile = 0, total = 0, active = 0;
    while (!fin.eof()) {
        fin >> x;
        zile++;
        total += x;
        if (x >= 10000)
            active++;
    }
    fout << zile << ' ' << total << ' ' << active << '\n';
    return 0;
}

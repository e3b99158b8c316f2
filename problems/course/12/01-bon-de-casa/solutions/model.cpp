#include <fstream>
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
    fout << total << '\n';
    return 0;
}

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
using namespace std;

// @give
void give(double share, string message) {
    cout << share << '\n';
    cerr << message << '\n';
    exit(0);
}

int main(int, char *files[]) {
    ifstream input(files[1]);   // @input
    ifstream answer(files[2]);  // @answer
    ifstream output(files[3]);  // @output

    // @replace
    string expected, written;
    while (answer >> expected) {
        if (!(output >> written)) give(0, "@too_little");
        if (written != expected) give(0, "@wrong");
    }
    if (output >> written) give(0, "@too_much");
    give(1, "@right");
}

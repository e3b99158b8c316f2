// Takes whatever follows a separator for an initial, even another space.
#include <iostream>
#include <cctype>
#include <string>
using namespace std;

int main() {
    string s;
    getline(cin, s);
    int n = s.size();
    for (int i = 0; i < n; i++)
        if (i == 0 || s[i - 1] == ' ' || s[i - 1] == '-') {
            char initial = toupper(s[i]);
            cout << initial << '.';
        }
    cout << '\n';
    return 0;
}

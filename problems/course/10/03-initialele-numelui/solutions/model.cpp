#include <iostream>
#include <cctype>
#include <string>
using namespace std;

int main() {
    string s;
    getline(cin, s);
    int n = s.size();
    for (int i = 0; i < n; i++)
        if (isalpha(s[i]) && (i == 0 || !isalpha(s[i - 1]))) {
            char initial = toupper(s[i]);
            cout << initial << '.';
        }
    cout << '\n';
    return 0;
}

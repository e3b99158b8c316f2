// Never looks at a word that ends the text.
#include <iostream>
#include <cctype>
#include <string>
using namespace std;

int main() {
    string s;
    getline(cin, s);
    int n = s.size();
    string word, best;
    for (int i = 0; i < n; i++) {
        if (isalpha(s[i])) {
            word += s[i];
        } else {
            if (word.size() > best.size())
                best = word;
            word = "";
        }
    }
    cout << best << '\n' << best.size() << '\n';
    return 0;
}

// Copies a word that ends the text without comparing it.
#include <iostream>
#include <string>
using namespace std;

int main() {
    string a, b, s;
    cin >> a >> b >> ws;
    getline(cin, s);
    int n = s.size(), replaced = 0;
    string word, result;
    for (int i = 0; i < n; i++) {
        if (s[i] >= 'a' && s[i] <= 'z') {
            word += s[i];
        } else {
            if (word == a) {
                word = b;
                replaced++;
            }
            result += word + s[i];
            word = "";
        }
    }
    result += word;
    cout << replaced << '\n' << result << '\n';
    return 0;
}

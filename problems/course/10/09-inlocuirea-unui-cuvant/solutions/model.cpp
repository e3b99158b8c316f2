#include <iostream>
#include <string>
using namespace std;

int main() {
    string a, b, s;
    cin >> a >> b >> ws;
    getline(cin, s);
    s += ' ';  // so that the last word ends like the others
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
    result.pop_back();
    cout << replaced << '\n' << result << '\n';
    return 0;
}

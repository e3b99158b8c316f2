// Goes back by 26 only once, which is not enough for a large k.
#include <iostream>
#include <string>
using namespace std;

int main() {
    int k;
    string s;
    cin >> k;
    cin >> ws;
    getline(cin, s);
    int n = s.size();
    for (int i = 0; i < n; i++) {
        int code = s[i];
        if (s[i] >= 'a' && s[i] <= 'z') {
            code += k;
            if (code > 'z')
                code -= 26;
        } else if (s[i] >= 'A' && s[i] <= 'Z') {
            code += k;
            if (code > 'Z')
                code -= 26;
        }
        s[i] = code;
    }
    cout << s << '\n';
    return 0;
}

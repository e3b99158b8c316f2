#include <iostream>
#include <cctype>
#include <string>
using namespace std;

int main() {
    int n;
    cin >> n;
    cin >> ws;
    for (int t = 1; t <= n; t++) {
        string s, letters;
        getline(cin, s);
        int length = s.size();
        for (int i = 0; i < length; i++)
            if (isalpha(s[i]))
                letters += tolower(s[i]);
        bool palindrome = true;
        for (int i = 0, j = letters.size() - 1; i < j; i++, j--)
            if (letters[i] != letters[j])
                palindrome = false;
        if (palindrome)
            cout << "DA\n";
        else
            cout << "NU\n";
    }
    return 0;
}

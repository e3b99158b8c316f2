#include <iostream>
#include <string>
using namespace std;

int main() {
    string s;
    getline(cin, s);
    string vowels = "aeiouAEIOU";
    int n = s.size(), total = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < 10; j++)
            if (s[i] == vowels[j])
                total++;
    cout << total << '\n';
    return 0;
}

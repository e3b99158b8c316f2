#include <iostream>
#include <string>
using namespace std;

int main() {
    int n;
    cin >> n;
    for (int t = 1; t <= n; t++) {
        string a, b;
        cin >> a >> b;
        int lengthA = a.size(), lengthB = b.size();
        int difference[26] = {0};
        for (int i = 0; i < lengthA; i++)
            difference[a[i] - 'a']++;
        for (int i = 0; i < lengthB; i++)
            difference[b[i] - 'a']--;
        bool same = true;
        for (int c = 0; c < 26; c++)
            if (difference[c] != 0)
                same = false;
        if (same)
            cout << "DA\n";
        else
            cout << "NU\n";
    }
    return 0;
}

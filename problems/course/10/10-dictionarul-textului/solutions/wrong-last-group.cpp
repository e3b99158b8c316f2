// Never prints the last group of equal words.
#include <iostream>
#include <algorithm>
#include <cctype>
#include <string>
using namespace std;

string words[500];

int main() {
    int n = 0;
    string word;
    while (cin >> word) {
        int length = word.size();
        for (int i = 0; i < length; i++)
            word[i] = tolower(word[i]);
        words[n] = word;
        n++;
    }
    sort(words, words + n);
    int times = 1;
    for (int i = 1; i < n; i++) {
        if (words[i] == words[i - 1]) {
            times++;
        } else {
            cout << words[i - 1] << ' ' << times << '\n';
            times = 1;
        }
    }
    return 0;
}

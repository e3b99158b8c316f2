#include <iostream>
#include <string>
using namespace std;

int main() {
    string s;
    getline(cin, s);
    int n = s.size();
    long long sum = 0, number = 0;
    for (int i = 0; i < n; i++) {
        if (s[i] >= '0' && s[i] <= '9') {
            number = number * 10 + (s[i] - '0');
        } else {
            sum += number;
            number = 0;
        }
    }
    sum += number;
    cout << sum << '\n';
    return 0;
}

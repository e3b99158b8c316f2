// Counts the minutes of the whole hours too.
#include <iostream>
using namespace std;

int main() {
    int t;
    cin >> t;
    int ore = t / 3600;
    int minute = t / 60;
    int secunde = t % 60;
    cout << ore << ' ' << minute << ' ' << secunde << '\n';
    return 0;
}

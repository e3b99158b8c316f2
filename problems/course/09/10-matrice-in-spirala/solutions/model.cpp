#include <iostream>
using namespace std;

int a[52][52];

int main() {
    int n, m;
    cin >> n >> m;
    int top = 1, bottom = n, first = 1, last = m;
    int value = 1;
    while (top <= bottom && first <= last) {
        for (int j = first; j <= last; j++)
            a[top][j] = value++;
        for (int i = top + 1; i <= bottom; i++)
            a[i][last] = value++;
        if (top < bottom)
            for (int j = last - 1; j >= first; j--)
                a[bottom][j] = value++;
        if (first < last)
            for (int i = bottom - 1; i > top; i--)
                a[i][first] = value++;
        top++;
        bottom--;
        first++;
        last--;
    }
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= m; j++)
            cout << a[i][j] << ' ';
        cout << '\n';
    }
    return 0;
}

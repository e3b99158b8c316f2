#include <iostream>
using namespace std;

#include "sum.cpp"

int main() {
    static int a[100000];
    int n;
    cin >> n;
    for (int i = 0; i < n; i++) cin >> a[i];
    cout << total(n, a) << '\n';
}

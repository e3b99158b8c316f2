// Sets the flag again at each element, so only the last one decides.
#include <iostream>
using namespace std;

int a[1000], b[1000];

int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 0; i < n; i++)
        cin >> a[i];
    for (int j = 0; j < m; j++)
        cin >> b[j];
    int cate = 0;
    for (int p = 0; p + m <= n; p++) {
        bool apare = true;
        for (int j = 0; j < m; j++)
            if (a[p + j] != b[j])
                apare = false;
            else
                apare = true;
        if (apare)
            cate++;
    }
    cout << cate << '\n';
    return 0;
}

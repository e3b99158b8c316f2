#include <algorithm>
using namespace std;

bool urmatoarea(int a[], int n) {
    int i = n - 2;
    while (i >= 0 && a[i] >= a[i + 1])
        i--;
    if (i < 0)
        return false;

    int j = n - 1;
    while (a[j] <= a[i])
        j--;
    swap(a[i], a[j]);

    for (int st = i + 1, dr = n - 1; st < dr; st++, dr--)
        swap(a[st], a[dr]);
    return true;
}

long long valoare(int a[], int n, int x) {
    if (n == 1)
        return a[0];
    return valoare(a, n - 1, x) * x + a[n - 1];
}

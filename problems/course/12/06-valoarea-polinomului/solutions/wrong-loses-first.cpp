// Stops before it has used the first coefficient.
long long valoare(int a[], int n, int x) {
    if (n == 1)
        return 0;
    return valoare(a, n - 1, x) * x + a[n - 1];
}

void aduna_vecinii(int a[], int n) {
    int stanga = 0;
    for (int i = 1; i <= n; i++) {
        int vechi = a[i];
        a[i] += stanga;
        if (i < n)
            a[i] += a[i + 1];
        stanga = vechi;
    }
}

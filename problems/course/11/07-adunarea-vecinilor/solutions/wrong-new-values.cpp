// Adds the left neighbour after it has been changed.
void aduna_vecinii(int a[], int n) {
    int stanga = 0;
    for (int i = 1; i <= n; i++) {
        a[i] += stanga;
        if (i < n)
            a[i] += a[i + 1];
        stanga = a[i];
    }
}

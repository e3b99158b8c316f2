void uneste(int a[], int &n) {
    int k = 0, i = 0;
    while (i < n) {
        if (i + 1 < n && a[i] == a[i + 1]) {
            a[k] = 2 * a[i];
            i += 2;
        } else {
            a[k] = a[i];
            i++;
        }
        k++;
    }
    n = k;
}

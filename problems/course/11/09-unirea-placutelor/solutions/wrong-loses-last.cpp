// Stops before the last tile, and loses it if it has no pair.
void uneste(int a[], int &n) {
    int k = 0, i = 0;
    while (i < n - 1) {
        if (a[i] == a[i + 1]) {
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

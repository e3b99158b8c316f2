// Returns the position of the last term instead of the number of terms.
int celMaiMareTermen(int n) {
    int x = 1, y = 2;
    while (y <= n) {
        int z = x + y;
        x = y;
        y = z;
    }
    return x;
}

int termeni(int n, int t[]) {
    int k = 0;
    while (n > 0) {
        t[k] = celMaiMareTermen(n);
        n -= t[k];
        k++;
    }
    return k - 1;
}

// Makes n calls, one inside another.
int putere(int a, long long n, int m) {
    if (n == 0)
        return 1 % m;
    return (long long)putere(a, n - 1, m) * a % m;
}

// Returns 1 for the exponent 0, even when m is 1.
int putere(int a, long long n, int m) {
    if (n == 0)
        return 1;
    long long jumatate = putere(a, n / 2, m);
    long long rezultat = jumatate * jumatate % m;
    if (n % 2 == 1)
        rezultat = rezultat * a % m;
    return rezultat;
}

// Takes no remainder after the last multiplication.
int putere(int a, long long n, int m) {
    if (n == 0)
        return 1 % m;
    long long jumatate = putere(a, n / 2, m);
    long long rezultat = jumatate * jumatate % m;
    if (n % 2 == 1)
        rezultat = rezultat * a;
    return rezultat;
}

// Keeps the result in an int, which holds at most ten digits.
long long dubleaza(int n) {
    if (n == 0)
        return 0;
    int rezultat = dubleaza(n / 10) * 100 + n % 10 * 11;
    return rezultat;
}

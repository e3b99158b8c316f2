long long dubleaza(int n) {
    if (n == 0)
        return 0;
    return dubleaza(n / 10) * 100 + n % 10 * 11;
}

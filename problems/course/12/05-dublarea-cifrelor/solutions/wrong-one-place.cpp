// Makes room for one digit instead of two.
long long dubleaza(int n) {
    if (n == 0)
        return 0;
    return dubleaza(n / 10) * 10 + n % 10 * 11;
}

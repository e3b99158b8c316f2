long long dublu_factorial(int n) {
    if (n <= 1)
        return 1;
    return n * dublu_factorial(n - 2);
}

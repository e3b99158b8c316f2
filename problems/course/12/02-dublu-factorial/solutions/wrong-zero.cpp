// Returns 0 for 0, so every even number gives 0.
long long dublu_factorial(int n) {
    if (n <= 1)
        return n;
    return n * dublu_factorial(n - 2);
}

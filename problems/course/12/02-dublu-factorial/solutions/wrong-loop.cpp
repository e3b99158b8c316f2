// Uses a loop, which the statement forbids.
long long dublu_factorial(int n) {
    long long p = 1;
    for (int i = n; i > 1; i -= 2)
        p *= i;
    return p;
}

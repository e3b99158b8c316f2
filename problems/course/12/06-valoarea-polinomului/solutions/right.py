def valoare(a, n, x):
    if n == 0:
        return 0
    return a[n - 1] + x * valoare(a, n - 1, x)

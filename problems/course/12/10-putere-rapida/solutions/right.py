def putere(a, n, m):
    if n == 0:
        return 1 % m
    if n % 2 == 1:
        return a * putere(a, n - 1, m) % m
    return putere(a * a % m, n // 2, m)

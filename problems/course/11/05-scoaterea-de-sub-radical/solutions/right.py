def radical(n):
    a = 1
    d = 2
    while d * d <= n:
        if n % (d * d) == 0:
            a = d
        d += 1
    return a, n // (a * a)

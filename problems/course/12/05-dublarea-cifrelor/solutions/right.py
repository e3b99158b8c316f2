def dubleaza(n):
    if n < 10:
        return 11 * n
    cifra = n % 10
    inceput = dubleaza(n // 10)
    return (inceput * 10 + cifra) * 10 + cifra

# Does not repeat the first digit.
def dubleaza(n):
    if n < 10:
        return n
    cifra = n % 10
    inceput = dubleaza(n // 10)
    return (inceput * 10 + cifra) * 10 + cifra

def alternant(n):
    cifre = str(n)
    for i in range(1, len(cifre)):
        if (int(cifre[i - 1]) + int(cifre[i])) % 2 == 0:
            return False
    return True

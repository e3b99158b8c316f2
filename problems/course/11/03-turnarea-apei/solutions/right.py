def toarna(a, b, c):
    if a + b <= c:
        return 0, a + b
    return a + b - c, c

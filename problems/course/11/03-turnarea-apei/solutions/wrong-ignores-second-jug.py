# Compares only the first jug with the capacity.
def toarna(a, b, c):
    if a <= c:
        return 0, a + b
    return a + b - c, c

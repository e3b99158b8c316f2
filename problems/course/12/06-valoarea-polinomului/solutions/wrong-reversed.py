# Gives the highest power to the last coefficient.
def valoare(a, x):
    if len(a) == 0:
        return 0
    return a[0] + x * valoare(a[1:], x)

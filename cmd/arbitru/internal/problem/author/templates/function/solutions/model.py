def total(a):
    return sum(a)

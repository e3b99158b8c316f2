def total(a):
    return 0

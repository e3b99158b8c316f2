def termeni(n):
    sir = [1, 2]
    while sir[-1] < n:
        sir.append(sir[-1] + sir[-2])
    t = []
    for termen in reversed(sir):
        if termen <= n:
            t.append(termen)
            n -= termen
    return t

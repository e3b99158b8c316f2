def media(a):
    ramase = sorted(a)[1:-1]
    return sum(ramase) / len(ramase)

def urmatoarea(a):
    for i in range(len(a) - 2, -1, -1):
        if a[i] < a[i + 1]:
            coada = sorted(a[i:])
            nou = min(x for x in coada if x > a[i])
            coada.remove(nou)
            a[i:] = [nou] + coada
            return True
    return False

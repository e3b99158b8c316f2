def aduna_vecinii(a):
    vechi = a.copy()
    for i in range(len(a)):
        if i > 0:
            a[i] += vechi[i - 1]
        if i < len(a) - 1:
            a[i] += vechi[i + 1]

def cadere(a):
    n = len(a)
    for j in range(len(a[0])):
        piese = [linie[j] for linie in a if linie[j] != 0]
        coloana = [0] * (n - len(piese)) + piese
        for i in range(n):
            a[i][j] = coloana[i]

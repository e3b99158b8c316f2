def ultimele_linii(fin, k):
    linii = []
    for linie in fin:
        linii.append(linie)
        if len(linii) > 2000:
            linii = linii[-k:]
    return linii[-k:]


with open("masuratori.in") as fin:
    k = int(fin.readline())
    ultimele = ultimele_linii(fin, k)

with open("masuratori.out", "w") as fout:
    for linie in ultimele:
        print(int(linie), file=fout)

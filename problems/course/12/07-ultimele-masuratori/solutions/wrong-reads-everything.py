# Reads the whole file into a list.
with open("masuratori.in") as fin:
    k = int(fin.readline())
    linii = fin.readlines()

with open("masuratori.out", "w") as fout:
    for linie in linii[-k:]:
        print(int(linie), file=fout)

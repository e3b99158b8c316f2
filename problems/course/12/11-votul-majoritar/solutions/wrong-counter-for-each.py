# Keeps a counter for each mascot, and they do not fit in memory.
voturi = {}
with open("vot.in") as fin:
    n, m = map(int, fin.readline().split())
    for linie in fin:
        for vot in linie.split():
            voturi[vot] = voturi.get(vot, 0) + 1

primul = max(voturi, key=voturi.get)
with open("vot.out", "w") as fout:
    if 2 * voturi[primul] > n * m:
        print(primul, voturi[primul], file=fout)
    else:
        print("NU EXISTA", file=fout)

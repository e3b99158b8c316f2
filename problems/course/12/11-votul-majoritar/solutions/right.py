def gaseste_candidatul():
    candidat = ""
    ramase = 0
    with open("vot.in") as fin:
        fin.readline()
        for linie in fin:
            for vot in linie.split():
                if vot == candidat:
                    ramase += 1
                elif ramase > 0:
                    ramase -= 1
                else:
                    candidat = vot
                    ramase = 1
    return candidat


candidat = gaseste_candidatul()
voturi = 0
with open("vot.in") as fin:
    n, m = map(int, fin.readline().split())
    for linie in fin:
        voturi += linie.split().count(candidat)

with open("vot.out", "w") as fout:
    if voturi > n * m // 2:
        print(candidat, voturi, file=fout)
    else:
        print("NU EXISTA", file=fout)

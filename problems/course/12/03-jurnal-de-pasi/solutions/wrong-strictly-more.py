# Leaves out the days with exactly 10000 steps.
zile = 0
total = 0
zile_bune = 0
with open("pasi.in") as fin:
    for linie in fin:
        pasi = int(linie)
        zile += 1
        total += pasi
        if pasi > 10000:
            zile_bune += 1

with open("pasi.out", "w") as fout:
    print(zile, total, zile_bune, file=fout)

# Writes to a file with another name.
with open("bon.in") as fin:
    n = int(fin.readline())
    total = 0
    for i in range(n):
        bucati, pret = map(int, fin.readline().split())
        total += bucati * pret

with open("bon.out.txt", "w") as fout:
    print(total, file=fout)

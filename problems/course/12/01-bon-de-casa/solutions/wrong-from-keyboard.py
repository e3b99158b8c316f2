# Reads from the keyboard.
n = int(input())
total = 0
for i in range(n):
    bucati, pret = map(int, input().split())
    total += bucati * pret

with open("bon.out", "w") as fout:
    print(total, file=fout)

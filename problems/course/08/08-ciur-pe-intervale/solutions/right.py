import sys

n, q = map(int, input().split())
prim = [True] * (n + 1)
pana_la = [0] * (n + 1)
cate = 0
for i in range(2, n + 1):
    if prim[i]:
        cate += 1
        for j in range(i * i, n + 1, i):
            prim[j] = False
    pana_la[i] = cate
raspunsuri = []
for _ in range(q):
    a, b = map(int, sys.stdin.readline().split())
    raspunsuri.append(str(pana_la[b] - pana_la[a - 1]))
print("\n".join(raspunsuri))

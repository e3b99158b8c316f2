import sys

n, m = map(int, input().split())
gard = [0] * (n + 2)
for _ in range(m):
    st, dr = map(int, sys.stdin.readline().split())
    gard[st] += 1
    gard[dr + 1] -= 1
for i in range(1, n + 2):
    gard[i] += gard[i - 1]
maxim = max(gard)
print(maxim, gard.count(maxim))

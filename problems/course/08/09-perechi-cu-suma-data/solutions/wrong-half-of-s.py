# Multiplies the frequencies even when the two values are equal.
n, s = map(int, input().split())
f = [0] * 2000
for x in map(int, input().split()):
    f[x] += 1
perechi = 0
for x in range(s // 2 + 1):
    perechi += f[x] * f[s - x]
print(perechi)

n, s = map(int, input().split())
f = [0] * 2000
for x in map(int, input().split()):
    f[x] += 1
perechi = 0
for x in range(s // 2 + 1):
    if x == s - x:
        perechi += f[x] * (f[x] - 1) // 2
    else:
        perechi += f[x] * f[s - x]
print(perechi)

n, k = map(int, input().split())
p = [0] + list(map(int, input().split()))
pachet = [0] * (n + 1)
vazut = [False] * (n + 1)
for start in range(1, n + 1):
    drum = []
    poz = start
    while not vazut[poz]:
        vazut[poz] = True
        drum.append(poz)
        poz = p[poz]
    for j in range(len(drum)):
        pachet[drum[j]] = drum[(j - k) % len(drum)]
print(*pachet[1:])

# Assumes that a piece cannot be longer than the shortest cable.
n, k = map(int, input().split())
cabluri = list(map(int, input().split()))
bun = 0
prea_lung = min(cabluri) + 1
while prea_lung - bun > 1:
    lungime = (bun + prea_lung) // 2
    bucati = 0
    for cablu in cabluri:
        bucati += cablu // lungime
    if bucati < k:
        prea_lung = lungime
    else:
        bun = lungime
print(bun)

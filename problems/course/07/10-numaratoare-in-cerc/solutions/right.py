n, k = map(int, input().split())
cerc = list(range(1, n + 1))
ordine = []
while len(cerc) > 0:
    # Cel care începe numărătoarea este mereu primul în listă.
    iese = (k - 1) % len(cerc)
    ordine.append(cerc[iese])
    cerc = cerc[iese + 1:] + cerc[:iese]
print(*ordine)

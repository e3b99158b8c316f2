n = int(input())
cel_mai_ieftin = 10**6
castig = 0
for text in input().split():
    pret = int(text)
    cel_mai_ieftin = min(cel_mai_ieftin, pret)
    castig = max(castig, pret - cel_mai_ieftin)
print(castig)

n, k = map(int, input().split())
# How many values in a row, up to the current one, are at most k, and how many are below k.
cel_mult = 0
sub_k = 0
secvente = 0
for text in input().split():
    x = int(text)
    if x <= k:
        cel_mult += 1
    else:
        cel_mult = 0
    if x < k:
        sub_k += 1
    else:
        sub_k = 0
    secvente += cel_mult - sub_k
print(secvente)

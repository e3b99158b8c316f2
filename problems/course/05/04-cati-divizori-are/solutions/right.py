n = int(input())
divizori = 0
d = 1
while d * d < n:
    if n % d == 0:
        divizori += 2
    d += 1
if d * d == n:
    divizori += 1
print(divizori)

n = int(input())
d = 2
while n > 1:
    if d * d > n:
        d = n
    if n % d == 0:
        putere = 0
        while n % d == 0:
            n //= d
            putere += 1
        print(d, putere)
    d += 1

n = int(input())
fractii = 1
p = 2
while p * p <= n:
    if n % p == 0:
        n //= p
        fractii *= p - 1
        while n % p == 0:
            n //= p
            fractii *= p
    p += 1
if n > 1:
    fractii *= n - 1
print(fractii)

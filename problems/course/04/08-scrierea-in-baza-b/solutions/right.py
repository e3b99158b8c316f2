n, b = map(int, input().split())
written = 0
place = 1
while n > 0:
    written += n % b * place
    place *= 10
    n //= b
print(written)

n, c = map(int, input().split())
power = 1
while power * 10 <= n:
    power *= 10
result = 0
kept = 0
while power > 0:
    digit = n // power % 10
    if digit != c:
        result = result * 10 + digit
        kept += 1
    power //= 10
if kept > 0:
    print(result)
else:
    print("NU EXISTA")

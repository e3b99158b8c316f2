# Reverses twice, which loses the zeros at the end.
n, c = map(int, input().split())
mirror = 0
kept = 0
if n == 0 and c != 0:
    kept = 1
while n > 0:
    if n % 10 != c:
        mirror = mirror * 10 + n % 10
        kept += 1
    n //= 10
result = 0
while mirror > 0:
    result = result * 10 + mirror % 10
    mirror //= 10
if kept > 0:
    print(result)
else:
    print("NU EXISTA")

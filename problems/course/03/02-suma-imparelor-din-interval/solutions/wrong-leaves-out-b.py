# Forgets that range leaves out its end.
a, b = map(int, input().split())
if a % 2 == 0:
    a += 1
total = 0
for odd in range(a, b, 2):
    total += odd
print(total)

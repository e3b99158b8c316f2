# Stops at the term (n - 1) * n.
n = int(input())
total = 0
sign = 1
for i in range(1, n):
    total += sign * i * (i + 1)
    sign = -sign
print(total)

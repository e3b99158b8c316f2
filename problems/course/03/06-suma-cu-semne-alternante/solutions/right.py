n = int(input())
total = 0
sign = 1
for i in range(1, n + 1):
    total += sign * i * (i + 1)
    sign = -sign
print(total)

# Looks only at the first digit of each rotation.
n = int(input())
length = 1
power = 1
while power * 10 <= n:
    power *= 10
    length += 1
best = n
for step in range(length):
    n = n % power * 10 + n // power
    if n // power > best // power:
        best = n
print(best)

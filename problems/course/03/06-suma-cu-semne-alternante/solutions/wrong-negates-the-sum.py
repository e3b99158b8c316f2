# Changes the sign of the whole sum at each step, not that of the term.
n = int(input())
total = 0
for i in range(1, n + 1):
    total = -total + i * (i + 1)
print(total)

# Steps by 2 from a, even when a is even.
a, b = map(int, input().split())
total = 0
for odd in range(a, b + 1, 2):
    total += odd
print(total)

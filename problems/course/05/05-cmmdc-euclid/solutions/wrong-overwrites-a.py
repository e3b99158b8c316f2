# Overwrites a before it works out the remainder.
a, b = map(int, input().split())
while b != 0:
    a = b
    b = a % b
print(a)

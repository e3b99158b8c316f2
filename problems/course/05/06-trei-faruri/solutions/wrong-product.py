# Multiplies the periods, which gives a common multiple, but not always the least.
a, b, c = map(int, input().split())
print(a * b * c)

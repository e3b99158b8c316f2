a, b = map(int, input().split())
c, d = map(int, input().split())
numarator = a * d + b * c
numitor = b * d
x, y = numarator, numitor
while x % y != 0:
    x, y = y, x % y
print(numarator // y, numitor // y)

import sys

n, seed = map(int, sys.argv[1:])
print(n)
print(*[seed % 1000] * n)

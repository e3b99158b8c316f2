# An array in which x appears at least once.
import random
import sys

rng = random.Random(int(sys.argv[1]))
n = rng.randint(20, 300)
x = rng.randint(-100, 100)
a = [rng.randint(-100, 100) for _ in range(n)]
for _ in range(rng.randint(1, 6)):
    a[rng.randrange(n)] = x
print(n)
print(*a)
print(x)

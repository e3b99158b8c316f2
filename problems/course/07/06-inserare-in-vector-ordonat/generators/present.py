# A sorted array that already holds x.
import random
import sys

rng = random.Random(int(sys.argv[1]))
n = rng.randint(20, 300)
a = sorted(rng.randint(-500, 500) for _ in range(n))
print(n)
print(*a)
print(a[rng.randrange(n)])

# Copies of b, some with one element changed. The first copy has its first element changed, and the last is whole.
import random
import sys

rng = random.Random(int(sys.argv[1]))
m = rng.randint(3, 9)
low = rng.randint(0, 90)
b = [low + rng.randrange(2) for _ in range(m)]
a = [low + 2] + b[1:]
for _ in range(rng.randint(5, 90)):
    copy = b[:]
    if rng.random() < 0.5:
        copy[rng.randrange(m)] = low + rng.randrange(3)
    a += copy
a += b
print(len(a), m)
print(*a)
print(*b)

# A sequence whose maximum comes at least twice.
import random
import sys

rng = random.Random(int(sys.argv[1]))
best = rng.randint(-10**6, 10**6)
a = [best - rng.randint(1, 10**5) for _ in range(rng.randint(5, 500))]
for _ in range(rng.randint(2, 5)):
    a.insert(rng.randint(0, len(a)), best)
print(len(a))
print(*a)

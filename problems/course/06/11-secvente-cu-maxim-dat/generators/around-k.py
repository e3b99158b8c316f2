# n values below k, into which some equal to k and then some greater ones are put, at random places.
import random
import sys

seed, n, equal, greater = map(int, sys.argv[1:])
rng = random.Random(seed)
k = rng.randint(5, 995)
a = [1 + int(rng.random() * (k - 1)) for _ in range(n)]
for _ in range(equal):
    a[rng.randrange(n)] = k
for _ in range(greater):
    a[rng.randrange(n)] = rng.randint(k + 1, 1000)
print(n, k)
print(" ".join(map(str, a)))

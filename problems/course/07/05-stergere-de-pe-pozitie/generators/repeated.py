# The value at position p is also the first element, and the second element differs from it.
import random
import sys

rng = random.Random(int(sys.argv[1]))
n = rng.randint(10, 300)
p = rng.randint(3, n)
a = [rng.randint(-99, 99) for _ in range(n)]
a[p - 1] = a[0]
a[1] = a[0] + rng.randint(1, 50)
print(n)
print(*a)
print(p)

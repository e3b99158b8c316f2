# The longest fence: mostly long coats, and some short ones anywhere, so that no board gets them all.
import random
import sys

rng = random.Random(int(sys.argv[1]))
n, m = 600000, 50000
print(n, m)
for i in range(m):
    if i % 10 == 0:
        st = rng.randint(1, n - 5000)
        print(st, st + rng.randint(0, 5000))
    else:
        print(rng.randint(1, 30000), rng.randint(n - 30000, n))

# A trail that starts downhill, ends uphill, and has a flat top somewhere.
import random
import sys

rng = random.Random(int(sys.argv[1]))
h = [rng.randint(300, 2000) for _ in range(rng.randint(int(sys.argv[2]), int(sys.argv[3])))]
flat = rng.randint(2, len(h) - 4)
h[flat] = h[flat + 1] = rng.randint(2001, 2500)
h[0] = h[1] + rng.randint(1, 400)
h[-1] = h[-2] + rng.randint(1, 400)
print(*h, 0, sep="\n")

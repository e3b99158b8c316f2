# Three numbers of which every two share a factor, up to the given bound.
import random
import sys

rng = random.Random(int(sys.argv[1]))
top = int(sys.argv[2])
p, q, r = rng.randint(2, top), rng.randint(2, top), rng.randint(2, top)
spare = min(20, 10**6 // (top * top))
print(p * q * rng.randint(1, spare), q * r * rng.randint(1, spare), r * p * rng.randint(1, spare))

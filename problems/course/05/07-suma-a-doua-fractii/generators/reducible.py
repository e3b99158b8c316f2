# Two fractions whose denominators share a factor, and of which the first can be reduced.
import random
import sys

rng = random.Random(int(sys.argv[1]))
top = int(sys.argv[2])
shared, factor = rng.randint(2, top), rng.randint(2, top)
print(factor * rng.randint(1, top), factor * shared * rng.randint(1, top))
print(rng.randint(1, top * top), shared * rng.randint(1, top))

# Plateaus of a few values. The longest is the last, or is in the middle, or ties with a later one.
import random
import sys

rng = random.Random(int(sys.argv[1]))
longest = rng.randint(3, 20)
lengths = [rng.randint(1, longest - 1) for _ in range(rng.randint(6, 45))]
half = len(lengths) // 2
if sys.argv[2] == "last":
    lengths[-1] = longest
else:
    lengths[rng.randrange(1, half)] = longest
    if sys.argv[2] == "tie":
        lengths[rng.randrange(half, len(lengths))] = longest
base, step = rng.randint(0, 997), 0
a = []
for length in lengths:
    step = (step + rng.randint(1, 3)) % 4
    a += [base + step] * length
print(len(a))
print(*a)

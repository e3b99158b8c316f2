# A few marks whose mean is not a whole number.
import random
import sys

rng = random.Random(int(sys.argv[1]))
count = rng.randint(8, 30)
while True:
    marks = [rng.randint(1, 10) for _ in range(count)]
    if sum(marks) % count != 0:
        break
print(*marks, 0, sep="\n")

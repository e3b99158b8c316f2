# A sorted sequence with some equal neighbours, in which one pair (the first, a middle one or the last) may be swapped.
import random
import sys

rng = random.Random(int(sys.argv[1]))
direction, swap = sys.argv[2], sys.argv[3]
n = rng.randint(12, 500)
place = {"none": 0, "first": 0, "middle": rng.randint(4, n - 3), "last": n - 2}[swap]
a = [rng.randint(-250000, 250000)]
for i in range(n - 1):
    equal = i == 2 or (i != place and rng.random() < 0.1)
    a.append(a[-1] + (0 if equal else rng.randint(1, 1000)))
if swap != "none":
    a[place], a[place + 1] = a[place + 1], a[place]
if direction == "down":
    a = [-x for x in a]
print(n)
print(*a)

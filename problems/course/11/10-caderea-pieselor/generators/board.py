# board.py SEED N M PERCENT: a board with about that share of pieces; N is at least 4.
# The last column has just two pieces, at the top, the greater one above.
import random
import sys

seed, n, m, percent = map(int, sys.argv[1:])
rng = random.Random(seed)
last = [rng.randint(5, 9), rng.randint(1, 4)] + [0] * (n - 2)
print(n, m)
for i in range(n):
    row = [rng.randint(1, 9) if rng.randrange(100) < percent else 0 for _ in range(m - 1)]
    print(*row, last[i])

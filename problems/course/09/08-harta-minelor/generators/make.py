# Arguments: the seed, and the percentage of mines.
import random
import sys

rng = random.Random(int(sys.argv[1]))
n, m = rng.randint(10, 50), rng.randint(10, 50)
a = [[int(rng.randrange(100) < int(sys.argv[2])) for j in range(m)] for i in range(n)]
# A free corner, with a mine diagonally next to it and another on the opposite edge.
a[0][0], a[1][1], a[n - 1][0] = 0, 1, 1
print(n, m)
for row in a:
    print(*row)

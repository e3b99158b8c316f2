# Several winners, who come after a tie at a lower score.
import random
import sys

rng = random.Random(int(sys.argv[1]))
n = rng.randint(12, 300)
best = rng.randint(10, 100)
scores = [rng.randrange(best) for _ in range(n)]
scores[0] = scores[1]
for _ in range(rng.randint(2, 9)):
    scores[rng.randrange(2, n)] = best
print(n)
print(*scores)

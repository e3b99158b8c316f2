# votes.py SEED N M VOTES SPLIT TOP: one code up to SPLIT gets exactly VOTES votes, in random places.
# The other votes are above SPLIT, and up to TOP.
import random
import sys


def main(seed, n, m, votes, split, top):
    rng = random.Random(seed)
    favourite = str(rng.randint(1, split))
    left = n * m
    print(n, m)
    for _ in range(n):
        row = []
        for _ in range(m):
            if rng.random() * left < votes:
                row.append(favourite)
                votes -= 1
            else:
                row.append(str(split + 1 + int(rng.random() * (top - split))))
            left -= 1
        print(" ".join(row))


main(*map(int, sys.argv[1:]))

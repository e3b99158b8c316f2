# digits.py SEED LENGTH FLAW: a number whose digits alternate, except for pair number FLAW (0 for none).
import random
import sys

seed, length, flaw = map(int, sys.argv[1:])
rng = random.Random(seed)
digits = [rng.randint(1, 9)]
for pair in range(1, length):
    parity = digits[-1] % 2 if pair == flaw else 1 - digits[-1] % 2
    digits.append(2 * rng.randrange(5) + parity)
print(*digits, sep="")

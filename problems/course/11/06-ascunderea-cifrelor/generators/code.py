# code.py SEED DIGITS LETTERS TAIL: digits and letters mixed, and then TAIL more letters.
# With more than four digits, the first and the last are equal.
import random
import sys

seed, digits, letters, tail = map(int, sys.argv[1:])
rng = random.Random(seed)
code = [str(rng.randrange(10)) for _ in range(digits)]
if digits > 4:
    code[0] = code[-1]
for _ in range(letters):
    code.insert(rng.randint(0, len(code)), chr(65 + rng.randrange(26)))
for _ in range(tail):
    code.append(chr(65 + rng.randrange(26)))
print("".join(code))

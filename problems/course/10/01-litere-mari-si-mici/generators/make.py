# A password that has the first and the last character of each kind.
import random
import sys

rng = random.Random(int(sys.argv[1]))
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def word(least, most, letters=LETTERS):
    return "".join(letters[rng.randrange(len(letters))] for _ in range(rng.randint(least, most)))


def shuffled(items):
    return sorted(items, key=lambda _: rng.random())


print("".join(shuffled("azAZ09" + word(5, 60, LETTERS + LETTERS.upper() + "0123456789"))))

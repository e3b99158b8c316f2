# Arguments: the seed, and what follows the first word: "plain", "hyphen" or "spaces".
import random
import sys

rng = random.Random(int(sys.argv[1]))
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def word(least, most, letters=LETTERS):
    return "".join(letters[rng.randrange(len(letters))] for _ in range(rng.randint(least, most)))


separator = {"plain": " ", "hyphen": "-", "spaces": "   "}[sys.argv[2]]
name = word(3, 9) + separator + word(3, 9).capitalize()
for _ in range(rng.randint(1, 5)):
    name += (separator if rng.randrange(2) else " ") + word(1, 9, LETTERS + LETTERS.upper())
print(name)

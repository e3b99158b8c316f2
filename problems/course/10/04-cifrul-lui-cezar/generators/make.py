# Arguments: the seed, and the bounds of k. The text has both ends of both alphabets.
import random
import sys

rng = random.Random(int(sys.argv[1]))
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def word(least, most, letters=LETTERS):
    return "".join(letters[rng.randrange(len(letters))] for _ in range(rng.randint(least, most)))


def shuffled(items):
    return sorted(items, key=lambda _: rng.random())


k = rng.randint(int(sys.argv[2]), int(sys.argv[3]))
if k > 26 and k % 26 == 0:
    k += 1
words = [word(1, 8) + word(0, 1, ".,!?") for _ in range(rng.randint(1, 20))]
print(k)
print(*shuffled(words + [c + word(0, 5) for c in "azAZ"]))

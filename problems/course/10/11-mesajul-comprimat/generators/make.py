# Arguments: the seed, the depth of the brackets, and the bounds of k. A letter follows each level that closes.
import random
import sys

rng = random.Random(int(sys.argv[1]))
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def word(least, most, letters=LETTERS):
    return "".join(letters[rng.randrange(len(letters))] for _ in range(rng.randint(least, most)))


depth, least, most = map(int, sys.argv[2:])
letters = word(3, 12)


def repeated(text):
    return str(rng.randint(least, most)) + "(" + text + ")"


text = word(1, 20, letters)
for _ in range(depth):
    text = word(0, 3, letters) + repeated(text) + word(1, 3, letters)
    for _ in range(rng.randint(0, 2)):
        text += repeated(word(1, 4, letters))
print(text)

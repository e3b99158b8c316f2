# Several words, with every vowel and a y somewhere after the first word.
import random
import sys

rng = random.Random(int(sys.argv[1]))
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def word(least, most, letters=LETTERS):
    return "".join(letters[rng.randrange(len(letters))] for _ in range(rng.randint(least, most)))


def shuffled(items):
    return sorted(items, key=lambda _: rng.random())


words = [word(1, 7) + word(0, 1, ".,!?") for _ in range(rng.randint(1, 15))]
words += [c + word(0, 4) for c in "aeiouyAEIOUY"]
print(word(1, 7).capitalize(), *shuffled(words))

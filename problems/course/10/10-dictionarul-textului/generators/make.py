# Arguments: the seed, and the least and the greatest number of words to add, or "letters" for 500 words of one letter.
import random
import sys

rng = random.Random(int(sys.argv[1]))
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def word(least, most, letters=LETTERS):
    return "".join(letters[rng.randrange(len(letters))] for _ in range(rng.randint(least, most)))


def shuffled(items):
    return sorted(items, key=lambda _: rng.random())


if sys.argv[2] == "letters":
    print(*word(500, 500, LETTERS + LETTERS.upper()))
else:
    stem = word(2, 4, "abcd")
    known = [stem, stem + word(1, 3)] + [word(0, 3, "ab") + word(1, 4) for _ in range(rng.randint(2, 25))]
    words = known[:2] + ["Z" + word(19, 19)]
    for _ in range(rng.randint(int(sys.argv[2]), int(sys.argv[3]))):
        w = known[rng.randrange(len(known))]
        words.append([w, w, w.capitalize(), w.upper()][rng.randrange(4)])
    print(*shuffled(words))

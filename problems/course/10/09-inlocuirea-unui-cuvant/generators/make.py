# Arguments: the seed, and a kind: "any", b with a "inside" it, b the "same" as a, a text "full" of a, or a "absent".
import random
import sys

rng = random.Random(int(sys.argv[1]))
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def word(least, most, letters=LETTERS):
    return "".join(letters[rng.randrange(len(letters))] for _ in range(rng.randint(least, most)))


def shuffled(items):
    return sorted(items, key=lambda _: rng.random())


kind = sys.argv[2]
a, b = word(2, 7), word(1, 10)
if kind == "inside":
    b = word(0, 1) + a + word(1, 2)
elif kind == "same":
    b = a
if kind == "full":
    a, b = word(1, 1), word(10, 10)
    text = a + "".join(word(1, 1, " .,!?") + a for _ in range(127))
else:
    words = [a + word(1, 2), word(1, 2) + a, a + a, a[:-1]]
    if kind != "absent":
        words += [a + word(1, 1, ".,!?")] + [a] * rng.randint(0, 5) + [word(1, 8) for _ in range(rng.randint(0, 8))]
        words = [a] + shuffled(words) + [a]
    text = words[0]
    for w in words[1:]:
        text += [" ", " ", ", ", ",", "?! "][rng.randrange(5)] + w
print(a, b)
print(text)

# Arguments: the seed, and how the pairs that are not anagrams differ.
import random
import sys

rng = random.Random(int(sys.argv[1]))
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def word(least, most, letters=LETTERS):
    return "".join(letters[rng.randrange(len(letters))] for _ in range(rng.randint(least, most)))


def shuffled(items):
    return sorted(items, key=lambda _: rng.random())


def pair(kind):
    i = rng.randrange(23)
    w, x, y, z = LETTERS[i:i + 4]
    common = word(0, 97, LETTERS.replace(z, ""))
    a, b = {
        "same": (z, z),
        "counts": (w + w + z, w + z + z),
        "codes": (w + z, x + y),
        "longer": (w, w + z),
        "shorter": (w + z, w),
        "letter": (y, z),
    }[kind]
    return "".join(shuffled(common + a)), "".join(shuffled(common + b))


kinds = ["same"] * rng.randint(4, 10) + [sys.argv[2]] * rng.randint(4, 10)
print(len(kinds))
for kind in shuffled(kinds):
    print(*pair(kind))

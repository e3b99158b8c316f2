# Arguments: the seed, and how far the sentences are dressed: "plain", "capitals", "spaces" or "marks".
import random
import sys

rng = random.Random(int(sys.argv[1]))
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def word(least, most, letters=LETTERS):
    return "".join(letters[rng.randrange(len(letters))] for _ in range(rng.randint(least, most)))


def shuffled(items):
    return sorted(items, key=lambda _: rng.random())


level = ["plain", "capitals", "spaces", "marks"].index(sys.argv[2])


def sentence(flaw):
    half = word(3, 40)
    letters = list(half + word(0, 1) + half[::-1])
    if flaw != "none":
        i = {"outer": 0, "inner": len(half) - 1, "any": rng.randrange(len(half))}[flaw]
        letters[i] = word(1, 1, LETTERS.replace(letters[i], ""))
    text = letters[0].upper() if level >= 1 else letters[0]
    for c in letters[1:]:
        if level >= 2 and rng.randrange(4) == 0:
            text += (word(0, 1, ".,!?") if level == 3 else "") + " "
        text += c
    return text + (word(1, 1, ".!?") if level == 3 else "")


flaws = ["none"] * rng.randint(4, 9) + ["outer", "inner"] + ["any"] * rng.randint(1, 7)
print(len(flaws))
for flaw in shuffled(flaws):
    print(sentence(flaw))

# Arguments: the seed, and where the longest word is: "first", "last", in a "tie", or among "marks".
import random
import sys

rng = random.Random(int(sys.argv[1]))
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def word(least, most, letters=LETTERS):
    return "".join(letters[rng.randrange(len(letters))] for _ in range(rng.randint(least, most)))


kind = sys.argv[2]
size = rng.randint(6, 14)
words = [word(1, size - 1) for _ in range(rng.randint(4, 11))]
longest = word(size, size)
if kind == "first":
    words[0] = longest
elif kind == "last":
    words[-1] = longest
elif kind == "tie":
    words[1], words[-2] = longest.capitalize(), word(size, size)
else:
    words[2] = longest + word(1, 3, ".,!?") + word(1, 5)
text = words[0]
for w in words[1:]:
    text += word(0, 1, ".,!?") + word(1, 2, " ") + w
print(text)

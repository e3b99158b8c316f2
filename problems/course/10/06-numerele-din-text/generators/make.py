# Arguments: the seed, and the numbers: "small", "large" or "none". A number, if there are any, ends the text.
import random
import sys

rng = random.Random(int(sys.argv[1]))
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def word(least, most, letters=LETTERS):
    return "".join(letters[rng.randrange(len(letters))] for _ in range(rng.randint(least, most)))


if sys.argv[2] == "none":
    print(*[word(3, 8) for _ in range(10)])
elif sys.argv[2] == "large":
    print("".join(word(1, 1, "xX.,-") + str(rng.randint(9 * 10**8, 10**9 - 1)) for _ in range(25)))
else:
    text = ""
    for _ in range(rng.randint(2, 12)):
        text += word(1, 6) + word(1, 1, " .,-") + word(0, 2, "0") + str(rng.randint(10, 999)) + word(0, 1, " .,")
    print(text + "x" + str(rng.randint(10, 999)))

# Usage: line.py SEED DL DC PLACE
# Puts the king some steps from the queen in the direction (DL, DC), and the pawn where PLACE says.
import random
import sys

rng = random.Random(int(sys.argv[1]))
dl, dc, place = int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]

size = 10 ** rng.randint(2, 8)
line, column = rng.randint(3 * size, 7 * size), rng.randint(3 * size, 7 * size)
steps = rng.randint(5, size)
fewer = rng.randint(2, steps - 2)


def at(k):
    return line + k * dl, column + k * dc


def beside(square):
    if dc == 0:
        return square[0], square[1] + 1
    return square[0] + 1, square[1]


king = at(steps)
if place == "between":
    pawn = at(fewer)
elif place == "behind":  # on the same line, on the other side of the queen
    pawn = at(-fewer)
elif place == "beyond":  # on the same line, past the king
    pawn = at(steps + fewer)
elif place == "beside":  # one square off the queen's path
    pawn = beside(at(fewer))
elif place == "elsewhere":  # nearer than the king, in another of the queen's directions
    pawn = line + fewer * dc, column - fewer * dl
elif place == "miss":  # the king is one square off the line
    king, pawn = beside(king), at(-fewer)

print(line, column)
print(*king)
print(*pawn)

# Arguments: the seed; "magic", or the one thing that is wrong; and n, odd or a multiple of 4.
import random
import sys

rng = random.Random(int(sys.argv[1]))
kind, n = sys.argv[2], int(sys.argv[3])
target = n * (n * n + 1) // 2


def shuffled(count):
    return sorted(range(count), key=lambda _: rng.random())


def cell(i, j):
    if n % 2 == 1:
        return n * ((i + j + 1 + n // 2) % n) + (i + 2 * j + 1) % n + 1
    if (i % 4 in (0, 3)) == (j % 4 in (0, 3)):
        return n * n - i * n - j
    return i * n + j + 1


# Reordering the rows and the columns alike, symmetrically about the middle, keeps a square magic.
half = [k if rng.randrange(2) else n - 1 - k for k in shuffled(n // 2)]
order = half + [n // 2] * (n % 2) + [n - 1 - k for k in reversed(half)]
a = [[cell(i, j) for j in order] for i in order]

if kind == "rows":
    a[1][0], a[2][0] = a[2][0], a[1][0]
elif kind == "columns":
    a[0][1], a[0][2] = a[0][2], a[0][1]
elif kind in ("main", "secondary"):
    while sum(a[i][n - 1 - i] for i in range(n)) == target:
        order = shuffled(n)
        a = [[a[i][j] for j in order] for i in order]
    if kind == "main":
        a.reverse()
elif kind == "repeats":
    while True:
        i, k, j, l = shuffled(n)[:4]
        b = [row.copy() for row in a]
        b[i][j] += 1
        b[k][l] += 1
        b[i][l] -= 1
        b[k][j] -= 1
        values = sorted(x for row in b for x in row)
        in_range = values[0] >= 1 and values[-1] <= n * n
        off_diagonals = n - 1 not in (i + j, i + l, k + j, k + l)
        if in_range and off_diagonals and values != list(range(1, n * n + 1)):
            a = b
            break
print(n)
for row in a:
    print(*row)

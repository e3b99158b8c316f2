# Counts the rows from 0, but reverses the even ones as if it counted from 1.
n, m = map(int, input().split())
for i in range(n):
    first = i * m + 1
    row = list(range(first, first + m))
    if i % 2 == 0:
        row.reverse()
    print(*row)

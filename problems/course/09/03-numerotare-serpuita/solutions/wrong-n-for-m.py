# Takes a row to have n seats when it works out where the row starts.
n, m = map(int, input().split())
for i in range(n):
    first = i * n + 1
    row = list(range(first, first + m))
    if i % 2 == 1:
        row.reverse()
    print(*row)

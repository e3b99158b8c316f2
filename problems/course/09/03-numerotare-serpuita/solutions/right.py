n, m = map(int, input().split())
for i in range(n):
    first = i * m + 1
    row = list(range(first, first + m))
    if i % 2 == 1:
        row.reverse()
    print(*row)

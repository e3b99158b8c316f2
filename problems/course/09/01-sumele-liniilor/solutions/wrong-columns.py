# Adds up the columns instead of the rows.
n, m = map(int, input().split())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
for j in range(m):
    total = 0
    for i in range(n):
        total += a[i][j]
    print(total)

# Builds the new matrix with *, so all its rows are the same list.
n, m = map(int, input().split())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
b = [[0] * n] * m
for i in range(n):
    for j in range(m):
        b[j][n - 1 - i] = a[i][j]
for row in b:
    print(*row)

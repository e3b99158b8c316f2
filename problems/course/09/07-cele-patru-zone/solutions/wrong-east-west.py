# Mixes up east and west.
n = int(input())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
north = east = south = west = 0
for i in range(n // 2):
    for j in range(i + 1, n - 1 - i):
        north += a[i][j]
        south += a[n - 1 - i][j]
        east += a[j][i]
        west += a[j][n - 1 - i]
print(north, east, south, west)

n, m = map(int, input().split())
a = [[0] * m for i in range(n)]
di = [0, 1, 0, -1]
dj = [1, 0, -1, 0]
i = j = d = 0
for value in range(1, n * m + 1):
    a[i][j] = value
    x = i + di[d]
    y = j + dj[d]
    if x < 0 or x >= n or y < 0 or y >= m or a[x][y] != 0:
        d = (d + 1) % 4
    i += di[d]
    j += dj[d]
for row in a:
    print(*row)

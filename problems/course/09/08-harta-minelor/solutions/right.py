n, m = map(int, input().split())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
for i in range(n):
    row = []
    for j in range(m):
        mines = 0
        for di in (-1, 0, 1):
            for dj in (-1, 0, 1):
                if 0 <= i + di < n and 0 <= j + dj < m:
                    mines += a[i + di][j + dj]
        if a[i][j] == 1:
            row.append("*")
        else:
            row.append(mines)
    print(*row)

# Walks a single row there and back.
n, m = map(int, input().split())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
border = a[0].copy()
for i in range(1, n - 1):
    border.append(a[i][m - 1])
border += a[n - 1][::-1]
if m > 1:
    for i in range(n - 2, 0, -1):
        border.append(a[i][0])
print(*border)

n, m = map(int, input().split())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
best = a[0].copy()
for row in a:
    for j in range(m):
        best[j] = max(best[j], row[j])
print(*best)

# Looks only at the first row and column, and never checks that the other bulbs go off.
n, m = map(int, input().split())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
presses = sum(a[0])
for row in a:
    if row[0] != a[0][0]:
        presses += 1
print(min(presses, n + m - presses))

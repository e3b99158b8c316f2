# Subtracts a centre even when n is even and there is none.
n = int(input())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
first = 0
second = 0
for i in range(n):
    first += a[i][i]
    second += a[i][n - 1 - i]
both = first + second
both -= a[n // 2][n // 2]
print(first, second, both)

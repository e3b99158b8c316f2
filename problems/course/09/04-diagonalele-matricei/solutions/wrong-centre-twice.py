# Adds the centre twice in the third sum.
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
print(first, second, both)

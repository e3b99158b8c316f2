# Finds the greatest element of each row instead of each column.
n, m = map(int, input().split())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
for row in a:
    print(max(row), end=" ")

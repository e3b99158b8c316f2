n, m = map(int, input().split())
for row in range(n):
    for column in range(m):
        if 0 < row < n - 1 and 0 < column < m - 1:
            print(".", end="")
        else:
            print("*", end="")
    print()

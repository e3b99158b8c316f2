# Forgets that range stops before its end, and leaves out the mark 10.
n = int(input())
f = [0] * 11
for nota in map(int, input().split()):
    f[nota] += 1
for nota in range(1, 10):
    print(f[nota], end=" ")
print()

n = int(input())
f = [0] * 11
for nota in map(int, input().split()):
    f[nota] += 1
for nota in range(1, 11):
    print(f[nota], end=" ")
print()

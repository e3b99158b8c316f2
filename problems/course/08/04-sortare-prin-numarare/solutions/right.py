n = int(input())
f = [0] * 199
for t in map(int, input().split()):
    f[t + 99] += 1
for i in range(199):
    print((str(i - 99) + " ") * f[i], end="")
print()

# Uses negative temperatures as indices, which count from the end of the list.
n = int(input())
f = [0] * 199
for t in map(int, input().split()):
    f[t] += 1
for i in range(199):
    print((str(i) + " ") * f[i], end="")
print()

n, m = map(int, input().split())
a = list(map(int, input().split()))
b = list(map(int, input().split()))
c = []
i = 0
for x in b:
    while i < n and a[i] < x:
        c.append(a[i])
        i += 1
    c.append(x)
c += a[i:]
print(" ".join(map(str, c)))

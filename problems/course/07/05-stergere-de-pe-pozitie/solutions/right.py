n = int(input())
a = list(map(int, input().split()))
p = int(input())
for i in range(p, n):
    a[i - 1] = a[i]
a.pop()
print(*a)

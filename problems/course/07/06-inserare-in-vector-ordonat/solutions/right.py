n = int(input())
a = list(map(int, input().split()))
x = int(input())
p = 0
while p < n and a[p] < x:
    p += 1
a.insert(p, x)
print(*a)

# Does not try the last starting position.
n, m = map(int, input().split())
a = list(map(int, input().split()))
b = list(map(int, input().split()))
cate = 0
for p in range(n - m):
    if a[p:p + m] == b:
        cate += 1
print(cate)

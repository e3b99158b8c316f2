# Inserts only before a greater element, so never at the end.
n = int(input())
a = list(map(int, input().split()))
x = int(input())
for i in range(n):
    if a[i] > x:
        a.insert(i, x)
        break
print(*a)

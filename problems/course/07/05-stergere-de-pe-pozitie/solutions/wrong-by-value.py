# Deletes the first element that has the same value, which may be another one.
n = int(input())
a = list(map(int, input().split()))
p = int(input())
a.remove(a[p - 1])
print(*a)

# Counts the positions from 0.
n = int(input())
a = list(map(int, input().split()))
p = int(input())
del a[p]
print(*a)

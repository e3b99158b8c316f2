# Forgets that k may be greater than n.
n, k = map(int, input().split())
a = list(map(int, input().split()))
a = a[-k:] + a[:-k]
print(*a)

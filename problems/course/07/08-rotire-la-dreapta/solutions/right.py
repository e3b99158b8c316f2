n, k = map(int, input().split())
a = list(map(int, input().split()))
k = k % n
a = a[n - k:] + a[:n - k]
print(*a)

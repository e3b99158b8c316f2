# Divides without checking for a = 0.
a, b = map(int, input().split())
print(-b / a)

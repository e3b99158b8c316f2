# Subtracts hours and minutes separately, and never borrows an hour.
h, m = map(int, input().split())
d = int(input())
print((h - d // 60) % 24, (m - d % 60) % 60)

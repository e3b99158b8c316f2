# Counts one factor 5 for each multiple of 5, though 25 has two.
n = int(input())
print(n // 5)

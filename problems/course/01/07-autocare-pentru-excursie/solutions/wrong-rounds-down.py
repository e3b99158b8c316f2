# Counts only the full coaches.
n, k = map(int, input().split())
autocare = n // k
print(autocare, autocare * k - n)

n, k = map(int, input().split())
autocare = (n - 1) // k + 1
print(autocare, autocare * k - n)

n, k = map(int, input().split())
fiecare = n // k
ramase = n % k
print(fiecare, ramase)

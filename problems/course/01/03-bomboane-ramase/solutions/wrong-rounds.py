# Rounds the quotient to the nearest integer.
n, k = map(int, input().split())
fiecare = round(n / k)
ramase = n % k
print(fiecare, ramase)

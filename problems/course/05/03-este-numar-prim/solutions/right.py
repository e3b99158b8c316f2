n = int(input())
d = 2
while d * d <= n and n % d != 0:
    d += 1
if n < 2 or d * d <= n:
    print("NU")
else:
    print("DA")

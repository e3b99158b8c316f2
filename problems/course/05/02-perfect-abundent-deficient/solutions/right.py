n = int(input())
suma = 0
for d in range(1, n):
    if n % d == 0:
        suma += d
print(suma)
if suma < n:
    print("DEFICIENT")
elif suma > n:
    print("ABUNDENT")
else:
    print("PERFECT")

a, b, c = map(int, input().split())
suma = a + b + c
print(suma / 3)

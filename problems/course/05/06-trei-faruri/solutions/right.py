a, b, c = map(int, input().split())

x, y = a, b
while y > 0:
    x, y = y, x % y
primele_doua = a * b // x

x, y = primele_doua, c
while y > 0:
    x, y = y, x % y
print(primele_doua * c // x)

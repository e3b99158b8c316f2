# Divides the product by the greatest common divisor of all three, as if they were two.
a, b, c = map(int, input().split())
x, y = a, b
while y > 0:
    x, y = y, x % y
y = c
while y > 0:
    x, y = y, x % y
print(a * b * c // x)

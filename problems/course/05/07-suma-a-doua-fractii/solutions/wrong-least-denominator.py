# Uses the least common denominator, and thinks that the sum then needs no reducing.
a, b = map(int, input().split())
c, d = map(int, input().split())
x, y = b, d
while y > 0:
    x, y = y, x % y
q = b * d // x
print(a * (q // b) + c * (q // d), q)

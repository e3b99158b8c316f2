# Divides with /, whose real result loses the last digits of a large n.
n = int(input())
zerouri = 0
putere = 5
while putere <= n:
    zerouri += int(n / putere)
    putere *= 5
print(zerouri)

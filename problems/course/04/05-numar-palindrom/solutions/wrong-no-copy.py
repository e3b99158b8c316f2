# Compares the reverse with n, which the loop has brought down to 0.
n = int(input())
mirror = 0
while n != 0:
    mirror = 10 * mirror + n % 10
    n //= 10
if mirror == n:
    print("DA")
else:
    print("NU")

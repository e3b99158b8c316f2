n = int(input())
original = n
mirror = 0
while n != 0:
    mirror = 10 * mirror + n % 10
    n //= 10
if mirror == original:
    print("DA")
else:
    print("NU")

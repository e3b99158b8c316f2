n = int(input())
mirror = 0
while n != 0:
    digit = n % 10
    n //= 10
    mirror = 10 * mirror + digit
print(mirror)

# Drops every zero, not only the leading ones.
n = int(input())
mirror = 0
while n != 0:
    digit = n % 10
    n //= 10
    if digit != 0:
        mirror = 10 * mirror + digit
print(mirror)

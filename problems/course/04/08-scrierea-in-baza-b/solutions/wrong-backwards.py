# Prints the remainders as it gets them, last digit first.
n, b = map(int, input().split())
if n == 0:
    print(0, end="")
while n > 0:
    print(n % b, end="")
    n //= b
print()

# Starts the product from 0, like a sum.
n = int(input())
factorial = 0
while n > 1:
    factorial *= n
    n -= 1
print(factorial)

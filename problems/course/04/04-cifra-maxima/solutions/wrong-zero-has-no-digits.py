# Finds no digit in the number 0.
n = int(input())
largest = 0
rest = n
while rest > 0:
    largest = max(largest, rest % 10)
    rest //= 10
count = 0
while n > 0:
    if n % 10 == largest:
        count += 1
    n //= 10
print(largest, count)

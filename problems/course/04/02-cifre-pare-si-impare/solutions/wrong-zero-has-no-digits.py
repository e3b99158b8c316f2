# Finds no digit in the number 0.
n = int(input())
digits = 0
odd = 0
while n > 0:
    digits += 1
    if n % 2 == 1:
        odd += 1
    n //= 10
print(digits - odd, odd)

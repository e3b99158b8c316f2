n = int(input())
steps = 0
while n >= 10:
    rest = n
    n = 0
    while rest != 0:
        n += rest % 10
        rest //= 10
    steps += 1
print(n, steps)

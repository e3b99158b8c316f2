# Adds up the digits instead of the numbers.
total = 0
for c in input():
    if c.isdigit():
        total += int(c)
print(total)

digits = ""
for c in input():
    if c.isdigit():
        digits += c
    else:
        digits += " "
total = 0
for number in digits.split():
    total += int(number)
print(total)

k = int(input())
before = 0  # the positions taken by shorter numbers
digits = 1
while before + digits * (10 ** digits - 10 ** (digits - 1)) < k:
    before += digits * (10 ** digits - 10 ** (digits - 1))
    digits += 1
offset = k - before - 1
number = 10 ** (digits - 1) + offset // digits
print(number // 10 ** (digits - 1 - offset % digits) % 10)

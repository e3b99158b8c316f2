# palindrome.py SEED LENGTH exact|near
# Prints a palindrome of LENGTH digits. With "near", one inner digit is changed, so LENGTH must be at least 4.
import random
import sys

rng = random.Random(int(sys.argv[1]))
length = int(sys.argv[2])
digits = [0] * length
for i in range((length + 1) // 2):
    digits[i] = digits[length - 1 - i] = rng.randint(1 if i == 0 else 0, 9)
if sys.argv[3] == "near":
    i = rng.randrange(1, length // 2)
    digits[i] = (digits[i] + rng.randint(1, 9)) % 10
print("".join(map(str, digits)))

# Forgets the capital vowels.
text = input()
total = 0
for c in text:
    if c in "aeiou":
        total += 1
print(total)

result = ""
for c in input():
    if c.isupper():
        result += c.lower()
    else:
        result += c.upper()
print(result)

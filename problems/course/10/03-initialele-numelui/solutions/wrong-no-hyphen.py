# Does not split words at a hyphen.
words = input().split()
result = ""
for word in words:
    result += word[0].upper() + "."
print(result)

# Does not turn the initials into capitals.
words = input().replace("-", " ").split()
result = ""
for word in words:
    result += word[0] + "."
print(result)

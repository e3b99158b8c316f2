words = input().replace("-", " ").split()
result = ""
for word in words:
    result += word[0].upper() + "."
print(result)

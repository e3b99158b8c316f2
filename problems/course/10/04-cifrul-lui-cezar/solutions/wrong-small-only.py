# Leaves the capital letters as they are.
k = int(input())
text = input()
small = "abcdefghijklmnopqrstuvwxyz"
result = ""
for c in text:
    if c in small:
        c = small[(small.index(c) + k) % 26]
    result += c
print(result)

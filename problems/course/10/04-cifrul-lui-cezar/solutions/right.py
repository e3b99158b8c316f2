k = int(input())
text = input()
small = "abcdefghijklmnopqrstuvwxyz"
capital = small.upper()
result = ""
for c in text:
    if c in small:
        c = small[(small.index(c) + k) % 26]
    elif c in capital:
        c = capital[(capital.index(c) + k) % 26]
    result += c
print(result)

a, b = input().split()
text = input()
result = ""
replaced = 0
i = 0
while i < len(text):
    end = i + len(a)
    starts = i == 0 or not text[i - 1].isalpha()
    ends = end >= len(text) or not text[end].isalpha()
    if starts and ends and text[i:end] == a:
        result += b
        replaced += 1
        i = end
    else:
        result += text[i]
        i += 1
print(replaced)
print(result)

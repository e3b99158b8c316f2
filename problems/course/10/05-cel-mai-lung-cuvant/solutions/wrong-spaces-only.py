# Splits only at spaces, so punctuation counts as letters.
text = input()
best = ""
for word in text.split():
    if len(word) > len(best):
        best = word
print(best)
print(len(best))

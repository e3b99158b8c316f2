text = input()
for mark in ".,!?":
    text = text.replace(mark, " ")
best = ""
for word in text.split():
    if len(word) > len(best):
        best = word
print(best)
print(len(best))

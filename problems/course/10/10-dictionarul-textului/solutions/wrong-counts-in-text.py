# Counts in the text, so it also finds a word inside longer ones.
text = input().lower()
words = text.split()
words.sort()
previous = ""
for word in words:
    if word != previous:
        print(word, text.count(word))
    previous = word

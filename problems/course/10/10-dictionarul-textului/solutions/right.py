text = input().lower()
words = text.split()
words.sort()
previous = ""
for word in words:
    if word != previous:
        print(word, words.count(word))
    previous = word

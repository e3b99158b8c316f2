# Sorts before making the letters small, so capitals come first.
text = input()
words = text.split()
words.sort()
words = [word.lower() for word in words]
previous = ""
for word in words:
    if word != previous:
        print(word, words.count(word))
    previous = word

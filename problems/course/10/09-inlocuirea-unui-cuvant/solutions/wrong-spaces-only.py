# Splits only at spaces, so it misses a word that touches punctuation.
a, b = input().split()
words = input().split()
print(words.count(a))
for word in words:
    if word == a:
        word = b
    print(word, end=" ")

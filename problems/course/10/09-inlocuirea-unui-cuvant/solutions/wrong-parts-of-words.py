# Also replaces the word where it is only a part of a longer one.
a, b = input().split()
text = input()
print(text.count(a))
print(text.replace(a, b))

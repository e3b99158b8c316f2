# Reverses the line of text, so the digits of each number are reversed too.
n = int(input())
print(input()[::-1])

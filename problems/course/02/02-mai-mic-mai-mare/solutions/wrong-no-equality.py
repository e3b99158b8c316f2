# Forgets that the numbers may be equal.
a, b = map(int, input().split())
if a < b:
    print("<")
else:
    print(">")

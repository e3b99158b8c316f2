# Compares the texts instead of the numbers.
a, b = input().split()
if a == b:
    print("=")
elif a < b:
    print("<")
else:
    print(">")

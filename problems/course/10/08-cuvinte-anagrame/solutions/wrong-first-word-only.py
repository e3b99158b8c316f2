# Checks only the letters of the first word, though the second may have others.
n = int(input())
for t in range(n):
    a, b = input().split()
    same = True
    for c in a:
        if a.count(c) != b.count(c):
            same = False
    if same:
        print("DA")
    else:
        print("NU")

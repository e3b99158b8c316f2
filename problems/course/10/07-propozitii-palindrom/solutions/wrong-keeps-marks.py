# Removes the spaces, but not the punctuation.
n = int(input())
for t in range(n):
    letters = ""
    for c in input().lower():
        if c != " ":
            letters += c
    if letters == letters[::-1]:
        print("DA")
    else:
        print("NU")

# Takes a capital letter to differ from its small letter.
n = int(input())
for t in range(n):
    letters = ""
    for c in input():
        if c.isalpha():
            letters += c
    if letters == letters[::-1]:
        print("DA")
    else:
        print("NU")

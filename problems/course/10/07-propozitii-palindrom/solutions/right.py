n = int(input())
for t in range(n):
    letters = ""
    for c in input().lower():
        if c.isalpha():
            letters += c
    if letters == letters[::-1]:
        print("DA")
    else:
        print("NU")

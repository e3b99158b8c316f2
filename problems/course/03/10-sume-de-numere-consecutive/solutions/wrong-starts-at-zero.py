# Lets a sum start at 0.
n = int(input())
ways = 0
terms = 2
extra = 1  # 0 + 1 + ... + (terms - 1)
while extra <= n:
    if (n - extra) % terms == 0:
        first = (n - extra) // terms
        print(first, first + terms - 1)
        ways += 1
    extra += terms
    terms += 1
if ways == 0:
    print("NU EXISTA")

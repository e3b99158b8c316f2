# Forgets that the second interval may lie wholly to the left of the first.
a, b = map(int, input().split())
c, d = map(int, input().split())
if b < c:
    print("NU EXISTA")
else:
    print(max(a, c), min(b, d))

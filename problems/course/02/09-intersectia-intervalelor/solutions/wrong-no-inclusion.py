# Forgets that one interval may lie inside the other.
a, b = map(int, input().split())
c, d = map(int, input().split())
if b < c or d < a:
    print("NU EXISTA")
elif a <= c:
    print(c, b)
else:
    print(a, d)

a, b = map(int, input().split())
c, d = map(int, input().split())
if b < c or d < a:
    print("NU EXISTA")
else:
    print(max(a, c), min(b, d))

a, b = map(int, input().split())
if a != 0:
    print(-b / a)
elif b != 0:
    print("NU EXISTA")
else:
    print("ORICE NUMAR")

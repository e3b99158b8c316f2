# Says that there is no solution whenever a = 0.
a, b = map(int, input().split())
if a != 0:
    print(-b / a)
else:
    print("NU EXISTA")

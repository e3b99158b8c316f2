a, b, c = map(int, input().split())
if a < b + c and b < a + c and c < a + b:
    if a != b and b != c and a != c:
        print("OARECARE")
    elif a == b == c:
        print("ECHILATERAL")
    else:
        print("ISOSCEL")
else:
    print("NU EXISTA")

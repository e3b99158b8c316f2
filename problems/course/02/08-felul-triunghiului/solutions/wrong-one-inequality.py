# Takes it that the last side is the longest.
a, b, c = map(int, input().split())
if c < a + b:
    if a != b and b != c and a != c:
        print("OARECARE")
    elif a == b == c:
        print("ECHILATERAL")
    else:
        print("ISOSCEL")
else:
    print("NU EXISTA")

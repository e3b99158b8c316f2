a, b, c = map(int, input().split())
if b < a:
    a, b = b, a
if c < a:
    print(c, a, b)
elif c < b:
    print(a, c, b)
else:
    print(a, b, c)

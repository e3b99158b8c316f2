# Overwrites a before it works out the next term.
a, b, n = map(int, input().split())
if n == 1:
    print(a)
else:
    for i in range(3, n + 1):
        a = b
        b = a + b
    print(b)

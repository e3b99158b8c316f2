# Prints the second term when the first is asked for.
a, b, n = map(int, input().split())
for i in range(3, n + 1):
    a, b = b, a + b
print(b)

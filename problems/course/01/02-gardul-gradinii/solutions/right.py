a, b = map(int, input().split())
gard = 2 * a + 2 * b
aria = a * b
print(gard)
print(aria)

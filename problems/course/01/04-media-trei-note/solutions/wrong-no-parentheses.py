# Divides only the last mark by 3.
a, b, c = map(int, input().split())
print(a + b + c / 3)

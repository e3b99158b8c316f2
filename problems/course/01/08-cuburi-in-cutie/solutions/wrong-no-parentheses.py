# Leaves out the parentheses, so the operations go from left to right.
a, b, c = map(int, input().split())
k = int(input())
print(a // k * b // k * c // k)

# Takes ^ for a power; it is the exclusive or.
a, b = map(int, input().split())
print(a ^ b)

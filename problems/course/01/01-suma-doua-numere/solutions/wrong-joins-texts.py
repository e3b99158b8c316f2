# Forgets to turn the texts into numbers, so + joins them.
a, b = input().split()
print(a + b)

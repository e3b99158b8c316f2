# Prints fixed letters instead of its parameters.
def hanoi(n, a, b, c):
    if n == 1:
        print("A", "B")
    else:
        hanoi(n - 1, a, c, b)
        hanoi(1, a, b, c)
        hanoi(n - 1, c, b, a)

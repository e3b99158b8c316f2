# Stops at 0, so 1 is printed twice.
def drum(n):
    if n == 0:
        return
    print(n, end=" ")
    drum(n // 2)
    print(n, end=" ")

# Makes the call, but does not return what it gives.
def dublu_factorial(n):
    if n == 0 or n == 1:
        return 1
    else:
        dublu_factorial(n - 2) * n

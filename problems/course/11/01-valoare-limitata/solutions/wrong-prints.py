# Prints the result instead of returning it.
def limiteaza(x, a, b):
    if x < a:
        print(a)
    elif x <= b:
        print(x)
    else:
        print(b)

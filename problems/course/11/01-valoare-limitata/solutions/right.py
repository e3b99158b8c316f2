def limiteaza(x, a, b):
    if x < a:
        return a
    elif x <= b:
        return x
    else:
        return b

# Lets a new tile merge with the next one.
def uneste(a):
    i = 0
    while i < len(a) - 1:
        if a[i] == a[i + 1]:
            a[i] *= 2
            del a[i + 1]
        else:
            i += 1

# Gives the list a second name instead of copying it.
def aduna_vecinii(a):
    vechi = a
    for i in range(len(a)):
        if i > 0:
            a[i] += vechi[i - 1]
        if i < len(a) - 1:
            a[i] += vechi[i + 1]

# Builds a new list and names it a, so the caller's list does not change.
def aduna_vecinii(a):
    b = [0] + a + [0]
    a = [b[i] + b[i + 1] + b[i + 2] for i in range(len(a))]

# Uses a loop, which the statement forbids.
def drum(n):
    dus = []
    while n > 1:
        dus.append(n)
        n //= 2
    print(*dus, 1, *reversed(dus))

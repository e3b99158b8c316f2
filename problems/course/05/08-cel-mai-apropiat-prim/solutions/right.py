n = int(input())

# The least prime that is at least n.
sus = max(n, 2)
d = 2
while d * d <= sus:
    if sus % d == 0:
        sus += 1
        d = 2
    else:
        d += 1

# The greatest prime that is at most n, or 2 if there is none.
jos = max(n, 2)
d = 2
while d * d <= jos:
    if jos % d == 0:
        jos -= 1
        d = 2
    else:
        d += 1

if abs(n - jos) <= sus - n:
    print(jos)
else:
    print(sus)

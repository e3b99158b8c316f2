n, q = map(int, input().split())
preturi = list(map(int, input().split()))
raspunsuri = []
for x in map(int, input().split()):
    st = 0
    dr = n
    while st < dr:
        mij = (st + dr) // 2
        if preturi[mij] > x:
            dr = mij
        else:
            st = mij + 1
    raspunsuri.append(st)
print(*raspunsuri)

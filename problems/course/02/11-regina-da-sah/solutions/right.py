l1, c1 = map(int, input().split())
l2, c2 = map(int, input().split())
l3, c3 = map(int, input().split())

aliniate = l1 == l2 or c1 == c2 or abs(l2 - l1) == abs(c2 - c1)
pe_dreapta = (l2 - l1) * (c3 - c1) == (l3 - l1) * (c2 - c1)
intre = min(l1, l2) <= l3 <= max(l1, l2) and min(c1, c2) <= c3 <= max(c1, c2)

if aliniate and not (pe_dreapta and intre):
    print("DA")
else:
    print("NU")

n = int(input())
punctaje = list(map(int, input().split()))
elevi = []
for i in range(n):
    elevi.append((-punctaje[i], i + 1))
elevi.sort()
for elev in elevi:
    print(elev[1], end=" ")
print()

n = int(input())
a = list(map(int, input().split()))
x = int(input())
pozitii = []
for i in range(n):
    if a[i] == x:
        pozitii.append(i + 1)
if len(pozitii) == 0:
    print("NU EXISTA")
else:
    print(*pozitii)

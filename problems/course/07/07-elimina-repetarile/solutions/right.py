n = int(input())
a = list(map(int, input().split()))
ramase = []
for x in a:
    if x not in ramase:
        ramase.append(x)
print(*ramase)

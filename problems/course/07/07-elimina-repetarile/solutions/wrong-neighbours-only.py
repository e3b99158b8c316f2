# Removes a repeat only if it comes right after an equal element.
n = int(input())
a = list(map(int, input().split()))
ramase = []
for x in a:
    if len(ramase) == 0 or ramase[-1] != x:
        ramase.append(x)
print(*ramase)

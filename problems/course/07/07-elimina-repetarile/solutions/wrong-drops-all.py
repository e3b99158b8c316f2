# Keeps only the values that appear once.
n = int(input())
a = list(map(int, input().split()))
ramase = []
for x in a:
    if a.count(x) == 1:
        ramase.append(x)
print(*ramase)

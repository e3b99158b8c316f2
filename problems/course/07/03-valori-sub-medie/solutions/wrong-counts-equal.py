# Also counts the elements that equal the mean.
n = int(input())
a = list(map(int, input().split()))
medie = sum(a) / n
cate = 0
for x in a:
    if x <= medie:
        cate += 1
print(cate)

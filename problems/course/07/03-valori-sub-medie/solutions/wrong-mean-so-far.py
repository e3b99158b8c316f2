# Compares each element with the mean of the elements up to it.
n = int(input())
a = list(map(int, input().split()))
suma = 0
cate = 0
for i in range(n):
    suma += a[i]
    if a[i] < suma / (i + 1):
        cate += 1
print(cate)

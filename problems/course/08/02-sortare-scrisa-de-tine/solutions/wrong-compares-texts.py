# Compares texts, not numbers.
n = int(input())
a = input().split()
for i in range(1, n):
    x = a[i]
    j = i
    while j > 0 and a[j - 1] > x:
        a[j] = a[j - 1]
        j -= 1
    a[j] = x
print(*a)

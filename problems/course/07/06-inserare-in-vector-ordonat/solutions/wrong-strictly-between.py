# Finds no place for an x that is already in the array.
n = int(input())
a = list(map(int, input().split()))
x = int(input())
if x < a[0]:
    a.insert(0, x)
elif x > a[n - 1]:
    a.append(x)
else:
    for i in range(1, n):
        if a[i - 1] < x < a[i]:
            a.insert(i, x)
            break
print(*a)

n = int(input())
a = list(map(int, input().split()))
minim = min(a)
maxim = max(a)
i = 0
while a[i] != minim:
    i += 1
j = n - 1
while a[j] != maxim:
    j -= 1
a[i] = maxim
a[j] = minim
print(*a)

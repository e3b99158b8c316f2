# Checks the sums, but not that the numbers are all different.
n = int(input())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
sums = []
for i in range(n):
    sums.append(sum(a[i]))
    sums.append(sum(a[j][i] for j in range(n)))
sums.append(sum(a[i][i] for i in range(n)))
sums.append(sum(a[i][n - 1 - i] for i in range(n)))
if min(sums) == max(sums):
    print("DA")
else:
    print("NU")

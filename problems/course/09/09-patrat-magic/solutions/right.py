n = int(input())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
values = []
sums = []
for i in range(n):
    values += a[i]
    sums.append(sum(a[i]))
    sums.append(sum(a[j][i] for j in range(n)))
sums.append(sum(a[i][i] for i in range(n)))
sums.append(sum(a[i][n - 1 - i] for i in range(n)))
if min(sums) == max(sums) and sorted(values) == list(range(1, n * n + 1)):
    print("DA")
else:
    print("NU")

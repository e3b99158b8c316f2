# Never presses the first row, so it may miss the shorter solution.
n, m = map(int, input().split())
a = []
for i in range(n):
    a.append(list(map(int, input().split())))
# Once the columns are pressed, each row must be all off or all on.
opposite = [1 - x for x in a[0]]
same = a.count(a[0])
different = a.count(opposite)
if same + different < n:
    print("IMPOSIBIL")
else:
    print(sum(a[0]) + different)

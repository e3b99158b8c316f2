# Has no 0 before the sums, so for st = 1 it subtracts the last sum.
n, q = map(int, input().split())
s = list(map(int, input().split()))
for i in range(1, n):
    s[i] += s[i - 1]
for _ in range(q):
    st, dr = map(int, input().split())
    print(s[dr - 1] - s[st - 2])

import sys

n, q = map(int, input().split())
s = [0]
for goluri in map(int, input().split()):
    s.append(s[-1] + goluri)
raspunsuri = []
for _ in range(q):
    st, dr = map(int, sys.stdin.readline().split())
    raspunsuri.append(str(s[dr] - s[st - 1]))
print("\n".join(raspunsuri))

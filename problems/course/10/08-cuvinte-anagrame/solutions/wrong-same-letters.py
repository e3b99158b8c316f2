# Checks which letters appear, but not how many times.
n = int(input())
for t in range(n):
    a, b = input().split()
    if len(a) == len(b) and set(a) == set(b):
        print("DA")
    else:
        print("NU")

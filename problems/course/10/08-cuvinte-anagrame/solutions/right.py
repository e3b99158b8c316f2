n = int(input())
for t in range(n):
    a, b = input().split()
    if sorted(a) == sorted(b):
        print("DA")
    else:
        print("NU")

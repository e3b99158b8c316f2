# Compares the sums of the codes of the letters.
n = int(input())
for t in range(n):
    a, b = input().split()
    if sum(map(ord, a)) == sum(map(ord, b)):
        print("DA")
    else:
        print("NU")

# Forgets that range stops before its second bound, so n is never tried.
n = int(input())
for d in range(1, n):
    if n % d == 0:
        print(d, end=" ")
print()

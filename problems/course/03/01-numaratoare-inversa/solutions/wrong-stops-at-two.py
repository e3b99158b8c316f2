# Forgets that range leaves out its end, so 1 is missing.
n = int(input())
for second in range(n, 1, -1):
    print(second, end=" ")
print("START")

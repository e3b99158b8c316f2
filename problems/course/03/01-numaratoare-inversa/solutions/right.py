n = int(input())
for second in range(n, 0, -1):
    print(second, end=" ")
print("START")

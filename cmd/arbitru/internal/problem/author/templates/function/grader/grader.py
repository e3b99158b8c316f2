from sum import total

input()
print(total(list(map(int, input().split()))))

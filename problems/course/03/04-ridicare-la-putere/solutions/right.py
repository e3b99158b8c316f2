a, b = map(int, input().split())
result = 1
for step in range(b):
    result = result * a
print(result)

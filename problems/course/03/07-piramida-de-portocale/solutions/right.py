n = int(input())
layers = 0
used = 0
while used + (layers + 1) ** 2 <= n:
    layers += 1
    used += layers ** 2
print(layers, n - used)

# Starts a layer whenever any orange is left.
n = int(input())
layers = 0
used = 0
while used < n:
    layers += 1
    used += layers ** 2
print(layers, n - used)

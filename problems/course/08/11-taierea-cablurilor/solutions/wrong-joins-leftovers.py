# Divides the total length by k, as if leftovers could be joined.
n, k = map(int, input().split())
cabluri = list(map(int, input().split()))
print(sum(cabluri) // k)

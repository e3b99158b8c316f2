# Misses the last power of 5 when it is n itself.
n = int(input())
zerouri = 0
putere = 5
while putere < n:
    zerouri += n // putere
    putere *= 5
print(zerouri)

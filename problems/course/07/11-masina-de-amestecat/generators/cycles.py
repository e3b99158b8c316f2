# Cycles of prime lengths, with k between the two arguments. The cycle of 7 tells k from -k and from k % n.
import random
import sys

rng = random.Random(int(sys.argv[1]))
low, high = int(sys.argv[2]), int(sys.argv[3])
lengths = [1, 2, 3, 5, 7, 11, 13, 17, 19, 23]
if high > 1000:
    lengths += [29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89]
n = sum(lengths)
k = rng.randint(low, high)
while k % 7 == 0 or k % n % 7 == k % 7:
    k = rng.randint(low, high)
order = list(range(1, n + 1))
for i in range(1, n):
    j = rng.randint(0, i)
    order[i], order[j] = order[j], order[i]
p = [0] * (n + 1)
start = 0
for length in lengths:
    for j in range(length):
        p[order[start + j]] = order[start + (j + 1) % length]
    start += length
print(n, k)
print(*p[1:])

# A small number times a prime of more than 10^10.
import random
import sys

rng = random.Random(int(sys.argv[1]))
small = rng.randint(2, 6)
prime = rng.randint(15 * 10**9, 10**11 // small - 1000) // 2 * 2 + 1
while any(prime % d == 0 for d in range(3, int(prime**0.5) + 2, 2)):
    prime += 2
print(small * prime)

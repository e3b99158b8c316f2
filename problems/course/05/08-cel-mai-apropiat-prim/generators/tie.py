# A number that lies halfway between two consecutive primes.
import random
import sys


def next_prime(x):
    x += 1
    while any(x % d == 0 for d in range(2, int(x**0.5) + 2)):
        x += 1
    return x


rng = random.Random(int(sys.argv[1]))
low = next_prime(rng.randint(1000, 9 * 10**8))
print((low + next_prime(low)) // 2)

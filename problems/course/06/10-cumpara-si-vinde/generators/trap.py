# The greatest price comes first and the least comes late, so the best deal uses neither.
import random
import sys

rng = random.Random(int(sys.argv[1]))
low, high = rng.randint(1000, 200000), rng.randint(700000, 990000)
prices = [high + rng.randint(1, 10000), rng.randint(low, low + 50000), rng.randint(high - 50000, high)]
prices[2:2] = [rng.randint(low, high) for _ in range(rng.randint(5, 900))]
prices.append(rng.randint(1, low - 1))
prices += [rng.randint(low, low + 100000) for _ in range(rng.randint(0, 20))]
print(len(prices))
print(*prices)

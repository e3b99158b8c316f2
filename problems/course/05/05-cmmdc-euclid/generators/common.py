# Two numbers with a common factor. Large ones are close together, which makes repeated subtraction slow.
import random
import sys

rng = random.Random(int(sys.argv[1]))
if sys.argv[2] == "small":
    factor = rng.randint(6, 300)
    a = factor * rng.randint(15, 10**5 // factor)
    b = factor * rng.randint(15, 10**5 // factor)
else:
    factor = rng.randint(100, 10**4)
    a = factor * rng.randint(10**13, 9 * 10**13)
    b = a + factor * rng.randint(2, 100)
    if rng.random() < 0.5:
        a, b = b, a
print(a, b)

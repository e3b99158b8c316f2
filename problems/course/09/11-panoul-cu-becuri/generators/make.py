# Arguments: the seed, a kind, n and m. The shortest solution presses the first row ("on") or does not ("off"),
# or one bulb is changed so that there is no solution ("broken").
import random
import sys

rng = random.Random(int(sys.argv[1]))
kind, n, m = sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
pressed = [0] * (n + m)
pressed[0] = int(kind == "on")
others = sorted(range(1, n + m), key=lambda _: rng.random())
for k in others[:rng.randint((n + m) // 4, (n + m) // 2 - 2)]:
    pressed[k] = 1
a = [[(pressed[i] + pressed[n + j]) % 2 for j in range(m)] for i in range(n)]
if kind == "broken":
    a[rng.randrange(n // 2, n)][rng.randrange(m // 2, m)] ^= 1
print(n, m)
for row in a:
    print(*row)

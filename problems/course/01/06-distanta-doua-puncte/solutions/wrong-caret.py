# Writes ^ for a power.
from math import sqrt

xa, ya = map(float, input().split())
xb, yb = map(float, input().split())
print(sqrt((xa - xb) ^ 2 + (ya - yb) ^ 2))

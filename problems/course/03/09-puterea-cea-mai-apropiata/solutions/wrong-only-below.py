# Never looks at the power above n.
n, k = map(int, input().split())
power = 1
while power * k <= n:
    power *= k
print(power)

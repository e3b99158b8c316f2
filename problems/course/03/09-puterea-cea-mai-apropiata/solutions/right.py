n, k = map(int, input().split())
power = 1
while abs(power * k - n) < abs(power - n):
    power *= k
print(power)

# Counts zeros in front of the shorter numbers too.
n, c = map(int, input().split())
count = 0
power = 1
while power <= n:
    # Among the numbers 0 to n, the digit in this place repeats every 10 * power numbers.
    cycles = (n + 1) // (10 * power)
    rest = (n + 1) % (10 * power)
    count += cycles * power + min(power, max(0, rest - c * power))
    power *= 10
print(count)

n, c = map(int, input().split())
count = 0
power = 1
while power <= n:
    # Among the numbers 0 to n, the digit in this place repeats every 10 * power numbers.
    cycles = (n + 1) // (10 * power)
    rest = (n + 1) % (10 * power)
    count += cycles * power + min(power, max(0, rest - c * power))
    if c == 0:
        count -= power  # the zeros of the numbers below power are not printed
    power *= 10
print(count)

n = int(input())
length = 0
while 10 ** length <= n:
    length += 1
best = 0
for moved in range(length):
    front = n // 10 ** (length - moved)
    back = n % 10 ** (length - moved)
    best = max(best, back * 10 ** moved + front)
print(best)

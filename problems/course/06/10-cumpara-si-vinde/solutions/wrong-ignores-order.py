# Subtracts the least price from the greatest, even if the greatest comes first.
n = int(input())
mic = 10**6
mare = 0
for text in input().split():
    mic = min(mic, int(text))
    mare = max(mare, int(text))
print(mare - mic)

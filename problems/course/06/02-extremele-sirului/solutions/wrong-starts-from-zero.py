# Starts the maximum from 0, which is wrong when all the values are negative.
n = int(input())
mic = 10**9
mare = 0
for text in input().split():
    x = int(text)
    if x > mare:
        mare = x
    if x < mic:
        mic = x
print(mic, mare)

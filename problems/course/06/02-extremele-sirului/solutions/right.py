n = int(input())
mic = 10**9
mare = -10**9
for text in input().split():
    x = int(text)
    if x > mare:
        mare = x
    if x < mic:
        mic = x
print(mic, mare)

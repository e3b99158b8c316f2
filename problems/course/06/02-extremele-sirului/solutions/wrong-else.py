# Joins the comparisons with elif, so a new maximum is never tried as a minimum.
n = int(input())
mic = 10**9
mare = -10**9
for text in input().split():
    x = int(text)
    if x > mare:
        mare = x
    elif x < mic:
        mic = x
print(mic, mare)

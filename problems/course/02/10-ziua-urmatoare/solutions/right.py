zi, luna, an = map(int, input().split())
bisect = an % 400 == 0 or (an % 4 == 0 and an % 100 != 0)

if luna == 2 and bisect:
    ultima = 29
elif luna == 2:
    ultima = 28
elif luna == 4 or luna == 6 or luna == 9 or luna == 11:
    ultima = 30
else:
    ultima = 31

if zi < ultima:
    print(zi + 1, luna, an)
elif luna < 12:
    print(1, luna + 1, an)
else:
    print(1, 1, an + 1)

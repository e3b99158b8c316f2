an = int(input())
if an % 400 == 0:
    print("DA")
elif an % 100 == 0:
    print("NU")
elif an % 4 == 0:
    print("DA")
else:
    print("NU")

# Forgets that years divisible by 400 are leap years.
an = int(input())
if an % 100 == 0:
    print("NU")
elif an % 4 == 0:
    print("DA")
else:
    print("NU")

p = int(input())
if p >= 90:
    print("FOARTE BINE")
elif p >= 70:
    print("BINE")
elif p >= 50:
    print("SUFICIENT")
else:
    print("INSUFICIENT")

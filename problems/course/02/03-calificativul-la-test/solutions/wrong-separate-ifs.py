# Uses separate ifs, so a high score prints several grades.
p = int(input())
if p >= 90:
    print("FOARTE BINE")
if p >= 70:
    print("BINE")
if p >= 50:
    print("SUFICIENT")
else:
    print("INSUFICIENT")

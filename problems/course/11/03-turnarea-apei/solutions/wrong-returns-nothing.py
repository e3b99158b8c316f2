# Changes its parameters, which in Python changes nothing outside the function.
def toarna(a, b, c):
    turnat = min(a, c - b)
    a -= turnat
    b += turnat

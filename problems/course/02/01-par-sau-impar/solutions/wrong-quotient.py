# Tests the quotient instead of the remainder.
n = int(input())
if n // 2 != 0:
    print("IMPAR")
else:
    print("PAR")

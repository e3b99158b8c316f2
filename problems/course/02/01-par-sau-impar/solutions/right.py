n = int(input())
if n % 2 != 0:
    print("IMPAR")
else:
    print("PAR")

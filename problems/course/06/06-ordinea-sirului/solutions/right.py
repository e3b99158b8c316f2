n = int(input())
urcari = 0
coborari = 0
anterior = None
for text in input().split():
    x = int(text)
    if anterior is not None:
        if anterior < x:
            urcari += 1
        elif anterior > x:
            coborari += 1
    anterior = x
if urcari == 0 and coborari == 0:
    print("CONSTANT")
elif coborari == 0:
    print("CRESCATOR")
elif urcari == 0:
    print("DESCRESCATOR")
else:
    print("NEORDONAT")

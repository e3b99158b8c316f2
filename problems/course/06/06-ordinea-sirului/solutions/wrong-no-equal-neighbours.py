# Takes two equal neighbours for a break in the order.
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
elif urcari == n - 1:
    print("CRESCATOR")
elif coborari == n - 1:
    print("DESCRESCATOR")
else:
    print("NEORDONAT")

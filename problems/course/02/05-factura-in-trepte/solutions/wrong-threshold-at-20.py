# Ends the second tier at 20 cubic metres, instead of after 20 more.
consum = int(input())
plata = 0
if consum > 20:
    plata += (consum - 20) * 12
    consum = 20
if consum > 10:
    plata += (consum - 10) * 7
    consum = 10
plata += consum * 4
print(plata)

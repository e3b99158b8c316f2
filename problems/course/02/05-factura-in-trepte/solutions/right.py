consum = int(input())
plata = 0
if consum > 30:
    plata += (consum - 30) * 12
    consum = 30
if consum > 10:
    plata += (consum - 10) * 7
    consum = 10
plata += consum * 4
print(plata)

# Lets the first reading be a peak.
varfuri = 0
a_urcat = True
anterior = int(input())
h = int(input())
while h != 0:
    if a_urcat and h < anterior:
        varfuri += 1
    a_urcat = h > anterior
    anterior = h
    h = int(input())
print(varfuri)

total = 0
note = 0
nota = int(input())
while nota != 0:
    total += nota
    note += 1
    nota = int(input())
if note > 0:
    print(total / note)
else:
    print("NU EXISTA")

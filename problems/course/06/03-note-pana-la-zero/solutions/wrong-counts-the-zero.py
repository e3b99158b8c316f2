# Counts the final 0 as a mark.
total = 0
note = 0
nota = -1
while nota != 0:
    nota = int(input())
    total += nota
    note += 1
if total > 0:
    print(total / note)
else:
    print("NU EXISTA")

# Divides by zero when there are no marks.
total = 0
note = 0
nota = int(input())
while nota != 0:
    total += nota
    note += 1
    nota = int(input())
print(total / note)

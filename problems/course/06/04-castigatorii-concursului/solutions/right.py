n = int(input())
elev = 0
record = 0
castigatori = 0
primul = 1
for text in input().split():
    elev += 1
    punctaj = int(text)
    if punctaj > record:
        record = punctaj
        castigatori = 0
        primul = elev
    if punctaj == record:
        castigatori += 1
print(record, castigatori, primul)

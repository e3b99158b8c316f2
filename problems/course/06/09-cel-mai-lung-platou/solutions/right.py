n = int(input())
pozitie = 0
valoare = -1
start = 1
lungime_record = 0
start_record = 1
for text in input().split():
    pozitie += 1
    x = int(text)
    if x != valoare:
        valoare = x
        start = pozitie
    if pozitie - start + 1 > lungime_record:
        lungime_record = pozitie - start + 1
        start_record = start
print(lungime_record, start_record)

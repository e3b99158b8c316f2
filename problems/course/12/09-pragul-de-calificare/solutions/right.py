def numara(fin):
    aparitii = {str(punctaj): 0 for punctaj in range(101)}
    for linie in fin:
        for punctaj in linie.split():
            aparitii[punctaj] += 1
    return [aparitii[str(punctaj)] for punctaj in range(101)]


with open("calificare.in") as fin:
    n, m, k = map(int, fin.readline().split())
    frecventa = numara(fin)

with open("calificare.out", "w") as fout:
    for prag in range(100, -1, -1):
        calificati = sum(frecventa[prag:])
        if calificati >= k:
            print(prag, calificati, file=fout)
            break

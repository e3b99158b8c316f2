with open("sums.in") as source, open("sums.out", "w") as answer:
    print(sum(map(int, source.read().split()[1:])), file=answer)

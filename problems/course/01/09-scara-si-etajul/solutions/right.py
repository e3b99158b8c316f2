e, k, n = map(int, input().split())
niveluri = e + 1
niveluri_pline = (n - 1) // k
print(niveluri_pline // niveluri + 1, niveluri_pline % niveluri)

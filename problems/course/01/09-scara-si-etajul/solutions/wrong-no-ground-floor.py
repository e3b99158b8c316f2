# Does not count the ground floor among the levels.
e, k, n = map(int, input().split())
niveluri = e
niveluri_pline = (n - 1) // k
print(niveluri_pline // niveluri + 1, niveluri_pline % niveluri)

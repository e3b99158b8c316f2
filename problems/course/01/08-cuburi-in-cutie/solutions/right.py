a, b, c = map(int, input().split())
k = int(input())
pe_strat = (a // k) * (b // k)
straturi = c // k
print(pe_strat * straturi)

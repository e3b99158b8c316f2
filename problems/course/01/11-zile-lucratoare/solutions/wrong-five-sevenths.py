# Takes five sevenths of the days, whichever weekday comes first.
a, b = map(int, input().split())
print((b - a + 1) * 5 // 7)

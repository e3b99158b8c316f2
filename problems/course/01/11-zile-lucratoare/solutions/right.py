a, b = map(int, input().split())
duminici = b // 7 - (a - 1) // 7
sambete = (b + 1) // 7 - a // 7
print(b - a + 1 - sambete - duminici)

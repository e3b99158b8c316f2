# Divides through real numbers, which lose the last digits of a large quotient.
a, b = map(int, input().split())
duminici = int(b / 7) - int((a - 1) / 7)
sambete = int((b + 1) / 7) - int(a / 7)
print(b - a + 1 - sambete - duminici)

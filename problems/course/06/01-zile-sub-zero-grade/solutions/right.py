n = int(input())
sub_zero = 0
zero = 0
peste_zero = 0
for text in input().split():
    temperatura = int(text)
    if temperatura < 0:
        sub_zero += 1
    if temperatura == 0:
        zero += 1
    if temperatura > 0:
        peste_zero += 1
print(sub_zero, zero, peste_zero)

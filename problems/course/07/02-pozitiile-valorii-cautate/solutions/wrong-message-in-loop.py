# Prints the message for every element that differs from x.
n = int(input())
a = list(map(int, input().split()))
x = int(input())
for i in range(n):
    if a[i] == x:
        print(i + 1, end=" ")
    else:
        print("NU EXISTA")

# Prints the elements in descending order, not in reverse order.
n = int(input())
a = list(map(int, input().split()))
a.sort(reverse=True)
print(*a)

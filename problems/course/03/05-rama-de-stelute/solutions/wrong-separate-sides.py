# Always draws two rows and two columns of stars, even when n or m is 1.
n, m = map(int, input().split())
print("*" * m)
for row in range(n - 2):
    print("*" + "." * (m - 2) + "*")
print("*" * m)

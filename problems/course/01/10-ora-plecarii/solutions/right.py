h, m = map(int, input().split())
d = int(input())
minut = (60 * h + m - d) % 1440
print(minut // 60, minut % 60)

t = int(input())
total_minute = t // 60
print(total_minute // 60, total_minute % 60, t % 60)

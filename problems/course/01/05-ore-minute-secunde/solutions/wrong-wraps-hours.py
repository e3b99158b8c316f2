# Starts the hours again from 0 after a day.
t = int(input())
total_minute = t // 60
print(total_minute // 60 % 24, total_minute % 60, t % 60)

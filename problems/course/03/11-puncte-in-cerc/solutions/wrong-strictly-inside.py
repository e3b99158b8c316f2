# Leaves out points such as (3, 4), which lie on the circle.
r = int(input())
points = 2 * r + 1  # the column x = 0
height = 0
for x in range(r, 0, -1):
    room = r * r - x * x
    while (height + 1) * (height + 1) < room:
        height += 1
    points += 2 * (2 * height + 1)  # the columns x and -x
print(points)

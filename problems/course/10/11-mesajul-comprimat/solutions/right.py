total = [0] * 26
opened = []
digits = ""
for c in input():
    if c.isdigit():
        digits += c
    elif c == "(":
        opened.append(int(digits))
        digits = ""
    elif c == ")":
        opened.pop()
    else:
        times = 1
        for k in opened:
            times *= k
        total[ord(c) - ord("a")] += times
for i in range(26):
    if total[i] > 0:
        print(chr(ord("a") + i), total[i])

def ascunde(s):
    de_ascuns = -4
    for c in s:
        if c.isdigit():
            de_ascuns += 1
    rezultat = ""
    for c in s:
        if c.isdigit() and de_ascuns > 0:
            rezultat += "*"
            de_ascuns -= 1
        else:
            rezultat += c
    return rezultat

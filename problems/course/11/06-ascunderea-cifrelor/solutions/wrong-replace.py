# Uses replace, which also hides the equal digits among the last four.
def ascunde(s):
    cifre = [c for c in s if c.isdigit()]
    for c in cifre[:-4]:
        s = s.replace(c, "*")
    return s

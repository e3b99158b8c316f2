# Sets aside every score that equals the minimum or the maximum.
def media(a):
    ramase = [x for x in a if min(a) < x < max(a)]
    return sum(ramase) / len(ramase)

n = int(input())
primul = None
al_doilea = None
for text in input().split():
    x = int(text)
    if primul is None or x > primul:
        al_doilea = primul
        primul = x
    elif x != primul and (al_doilea is None or x > al_doilea):
        al_doilea = x
if al_doilea is None:
    print("NU EXISTA")
else:
    print(al_doilea)

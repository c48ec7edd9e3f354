# A generator pauses at each yield, and keeps
# its variables until it is asked for more.
def rabbits():
    young, grown = 1, 0
    while True:
        yield young + grown
        young, grown = grown, young + grown


for pairs in rabbits():
    if pairs > 10:
        break
    print(pairs)

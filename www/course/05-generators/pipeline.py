def naturals(n=1):
    while True:
        yield n
        n += 1

def squares(source):
    for n in source:
        yield n * n

pipe = squares(naturals())
for square in pipe:
    print(square, end=" ")
    if square > 10: break

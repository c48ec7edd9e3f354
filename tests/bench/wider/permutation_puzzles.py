# Measures recursive generators, generator expressions and small sets.
def arrangements(items):
    if len(items) <= 1:
        yield items
        return
    for index, item in enumerate(items):
        for rest in arrangements(items[:index] + items[index + 1:]):
            yield (item,) + rest


def peaceful(size):
    columns = range(size)
    for rows in arrangements(tuple(columns)):
        if size == len(set(rows[c] + c for c in columns)) == len(set(rows[c] - c for c in columns)):
            yield rows


for size in (8, 8, 7):
    solutions = list(peaceful(size))
    print(len(solutions), solutions[-1])

# Measures tiny functions called in loops over enumerate, with tuples packed and unpacked.
def entry(row, column):
    return 1.0 / ((row + column) * (row + column + 1) // 2 + row + 1)


def row_product(job):
    row, vector = job
    total = 0
    for column, value in enumerate(vector):
        total += entry(row, column) * value
    return total


def column_product(job):
    column, vector = job
    total = 0
    for row, value in enumerate(vector):
        total += entry(row, column) * value
    return total


def apply(product, vector):
    return [product((index, vector)) for index in range(len(vector))]


vector = [1] * 230
for _ in range(16):
    previous, vector = vector, apply(column_product, apply(row_product, vector))
print("%.9f" % (sum(a * b for a, b in zip(previous, vector)) / sum(a * a for a in previous)) ** 0.5)

# Measures a grid class with tuple subscripts, matrix products and complex arithmetic.
class Grid:
    def __init__(self, size):
        self.size = size
        self.cells = [0.0] * (size * size)

    def index(self, x, y):
        if 0 <= x < self.size and 0 <= y < self.size:
            return y * self.size + x
        raise IndexError((x, y))

    def __getitem__(self, place):
        x, y = place
        return self.cells[self.index(x, y)]

    def __setitem__(self, place, value):
        x, y = place
        self.cells[self.index(x, y)] = value


def spread_heat(size, rounds):
    grid = Grid(size)
    for x in range(size):
        grid[x, 0] = 100.0
    for _ in range(rounds):
        for y in range(1, size - 1):
            for x in range(1, size - 1):
                grid[x, y] = (grid[x - 1, y] + grid[x + 1, y] + grid[x, y - 1] + grid[x, y + 1]) / 4
    return sum(grid.cells)


def product(left, right):
    columns = list(zip(*right))
    return [[sum(a * b for a, b in zip(row, column)) for column in columns] for row in left]


def escape_time(c):
    z = 0j
    for count in range(60):
        if abs(z) > 2:
            return count
        z = z * z + c
    return 60


matrix = [[(x * y % 7) / 7 for x in range(80)] for y in range(80)]
print("%.4f %.4f" % (spread_heat(60, 30), product(matrix, matrix)[11][13]))
print(sum(escape_time(complex(x / 70, y / 70)) for x in range(-140, 50) for y in range(-70, 70)))

# Measures random play on a board of linked squares, with union-find and string keys.
import random


class Square:
    def __init__(self, place):
        self.place = place
        self.colour = None
        self.parent = self

    def root(self):
        square = self
        while square.parent is not square:
            square.parent = square.parent.parent
            square = square.parent
        return square


class Board:
    def __init__(self, size):
        self.squares = [Square(divmod(index, size)) for index in range(size * size)]
        self.top, self.bottom = Square(None), Square(None)
        self.top.colour = self.bottom.colour = "black"
        for square in self.squares:
            row, column = square.place
            near = [(row + dr, column + dc) for dr, dc in ((0, 1), (1, 0), (-1, 1), (0, -1), (-1, 0), (1, -1))]
            square.neighbours = [self.squares[r * size + c] for r, c in near if 0 <= r < size and 0 <= c < size]
            square.neighbours += [self.top] * (row == 0) + [self.bottom] * (row == size - 1)

    def play_out(self):
        free = self.squares[:]
        colour = "black"
        while free:
            square = free.pop(random.randrange(len(free)))
            square.colour = colour
            for other in square.neighbours:
                if other.colour == colour:
                    other.root().parent = square.root()
            colour = "white" if colour == "black" else "black"
        return "black" if self.top.root() is self.bottom.root() else "white"


random.seed(7)
wins = {"black": 0, "white": 0}
for _ in range(1000):
    wins[Board(9).play_out()] += 1
print(wins)

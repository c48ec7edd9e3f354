n, m = 3, 2
board = [[None] * n] * m
board[0][0] = "X"
good = [[None] * n
        for _ in range(m)]
print(str(board).count("X"))

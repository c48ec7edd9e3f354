# Measures backtracking with set algebra, dictionary copies and min with a key.
PUZZLE = "..9748...7.........2.1.9.....7...24..64.1.59..98...3.....8.3.2.........6...2759.."
CELLS = [(row, column) for row in range(9) for column in range(9)]
PEERS = {
    (r, c): {(y, x) for y, x in CELLS if y == r or x == c or (y // 3, x // 3) == (r // 3, c // 3)} - {(r, c)}
    for r, c in CELLS
}
DIGITS = frozenset("123456789")


def solve(board):
    options = {cell: DIGITS - {board[peer] for peer in PEERS[cell]} for cell in CELLS if board[cell] == "."}
    if not options:
        return board
    cell = min(options, key=lambda cell: len(options[cell]))
    for digit in sorted(options[cell]):
        if solved := solve({**board, cell: digit}):
            return solved
    return None


for turn in range(60):
    text = PUZZLE.translate(str.maketrans("123456789", ("123456789" * 8)[turn:turn + 9]))
    answer = "".join(solve(dict(zip(CELLS, text))).values())
print(answer)

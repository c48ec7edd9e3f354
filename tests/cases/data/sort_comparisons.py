state = 1


def below(limit):
    global state
    state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
    return (state >> 11) % limit


def digest(text):
    return int.from_bytes(text.encode()) % 1000000007


class Card:
    def __init__(self, rank):
        self.rank = rank

    def __lt__(self, other):
        asked.append((self.rank, other.rank))
        return self.rank < other.rank


class Fickle:
    def __lt__(self, other):
        return below(2)


asked = []
for length in list(range(8)) * 12 + [30, 63]:
    sorted([Card(below(4)) for _ in range(length)], reverse=below(2))
print(digest(repr(asked)))
for length in 64, 65, 200, 777:
    ranks = [below(50) for _ in range(length)]
    keys = [ranks.__getitem__, lambda at: Card(ranks[at]), lambda at: (f"long prefix {ranks[at]}", -ranks[at] / 2)]
    print([digest(repr(sorted(range(length), key=key, reverse=length % 2))) for key in keys])
print(sorted(sorted(range(300), key=lambda _: Fickle())) == list(range(300)))

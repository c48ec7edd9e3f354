# Measures sets of tuples, Counter, itertools and nested dictionaries.
from collections import Counter
from itertools import accumulate, chain, pairwise, permutations, product

AROUND = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
alive = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
for _ in range(500):
    counts = Counter((x + dx, y + dy) for x, y in alive for dx, dy in AROUND)
    alive = {cell for cell, count in counts.items() if count == 3 or count == 2 and cell in alive}

trie = {}
for word in map("".join, permutations("abcdefgh")):
    node = trie
    for letter in word:
        node = node.setdefault(letter, {})
    node["$"] = word


def size(node):
    return 1 + sum(size(child) for key, child in node.items() if key != "$")


rises = sum(a < b for a, b in pairwise(accumulate(chain(range(150000), range(150000)), lambda a, b: (a + b) % 977)))
print(len(alive), size(trie), rises)

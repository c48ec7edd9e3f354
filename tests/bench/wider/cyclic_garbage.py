# Measures allocating trees of tuples and objects, some of them cyclic, beside a large live heap.
class Node:
    def __init__(self, parent, depth):
        self.parent = parent
        self.children = [Node(self, depth - 1) for _ in range(2)] if depth else []

    def size(self):
        return 1 + sum(child.size() for child in self.children)


def pairs(depth):
    return (pairs(depth - 1), pairs(depth - 1)) if depth else (None, None)


def count(tree):
    left, right = tree
    return 1 if left is None else 1 + count(left) + count(right)


kept = [{"number": n, "pair": [n, str(n)]} for n in range(100000)]
print(sum(Node(None, 8).size() for _ in range(400)), sum(count(pairs(12)) for _ in range(100)), len(kept))

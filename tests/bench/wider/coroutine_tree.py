# Measures await chains, yield from chains and async generators, driven by hand.
async def ways(steps):
    if steps < 2:
        return 1
    return await ways(steps - 1) + await ways(steps - 2)


class Tree:
    def __init__(self, low, high):
        self.value = middle = (low + high) // 2
        self.left = Tree(low, middle) if low < middle else None
        self.right = Tree(middle + 1, high) if middle + 1 < high else None

    def __iter__(self):
        if self.left:
            yield from self.left
        yield self.value
        if self.right:
            yield from self.right

    async def walk(self):
        if self.left:
            async for value in self.left.walk():
                yield value
        yield self.value
        if self.right:
            async for value in self.right.walk():
                yield value


async def total(tree):
    result = 0
    async for value in tree.walk():
        result += value
    return result


def finish(coroutine):
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value


print(finish(ways(26)), sum(Tree(0, 100000)), finish(total(Tree(0, 20000))))

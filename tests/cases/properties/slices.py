import random
rng = random.Random(3)

def positions(length, start, stop, step):
    step = step or 1
    low, high = (0, length) if step > 0 else (-1, length - 1)
    def place(bound, default):
        return default if bound is None else min(max(bound + length if bound < 0 else bound, low), high)
    at, end = (place(start, low), place(stop, high)) if step > 0 else (place(start, high), place(stop, low))
    found = []
    while at < end if step > 0 else at > end:
        found.append(at)
        at += step
    return found

bounds = [None, None, *range(-9, 10), 2**31, -2**32, 2**63 - 1, -2**63, 10**30]
checked = 0
for _ in range(2000):
    length, parts = rng.randrange(8), (rng.choice(bounds), rng.choice(bounds), rng.choice(bounds) or None)
    cut, wanted, items = slice(*parts), positions(length, *parts), range(length)
    for whole in items, list(items), tuple(items), bytes(items), bytearray(items), memoryview(bytes(items)):
        assert list(whole[cut]) == wanted, (whole, cut)
    for text in "abcdefg", "aéb日c😀d":
        assert text[:length][cut] == "".join(text[at] for at in wanted), (text, cut)
    for kind in list, bytearray:
        shortened, changed = kind(items), kind(items)
        del shortened[cut]
        assert list(shortened) == [at for at in items if at not in wanted], cut
        changed[cut] = [at + 10 for at in wanted]
        assert list(changed) == [at + 10 * (at in wanted) for at in items], cut
    checked += bool(wanted)
print(checked)

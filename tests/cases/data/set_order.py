state = 1


def below(limit):
    global state
    state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
    return (state >> 11) % limit


def digest(text):
    return int.from_bytes(text.encode()) % 1000000007


def some_set():
    items = {below(200) for _ in range(below(40))}
    for _ in range(below(30)):
        items.discard(below(200))
    return items


for name in ("union intersection difference symmetric_difference update intersection_update "
             "difference_update symmetric_difference_update").split():
    for kind in set, list, dict.fromkeys:
        seen = []
        for _ in range(40):
            left, right = some_set(), kind(some_set())
            result = getattr(left, name)(right)
            left.add(below(200))
            seen.append((result, left.pop(), left, left.copy()))
        print(name, kind.__name__, digest(repr(seen)))

def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


from _collections import _count_elements, defaultdict, deque

d = deque("abc", 4)
groups = defaultdict(list, a=[1])
show("""
d.append(1), d.appendleft(0), d, d.rotate(-1), d[0], d[-1], list(reversed(d))
d.insert(0, 1)
d.pop(), d.popleft(), d.extendleft("xy"), d, d.index("b"), d.count("b"), "z" in d
d * 3, d + deque("q"), d == d.copy(), d < deque("z"), d.maxlen, d.remove("x"), d.reverse(), d
[d.append(1) for _ in d]
d[9]
d[:1]
d.remove(9)
deque().popleft()
deque(maxlen=-1)
d + [1]
groups["b"].append(2), groups, groups.get("c"), groups | {1: 2}, {1: 2} | groups, groups.copy()
defaultdict()[1]
defaultdict(1)
_count_elements(counts := {}, iter("abca")), counts
""")

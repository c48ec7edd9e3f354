def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


from _collections import OrderedDict


class Loud(OrderedDict):
    def __setitem__(self, key, value):
        print("set", key)
        super().__setitem__(key, value)


d = OrderedDict.fromkeys("abcd", 0)
show("""
d.move_to_end("a"), d.move_to_end("d", last=False), d.keys(), d.items(), list(reversed(d.values())), dict(d)
d.popitem(), d.popitem(last=False), d.setdefault("e", default=d), d, d.pop("e") is d, OrderedDict()
d == OrderedDict(c=0, b=0), d == dict(c=0, b=0), d != d.copy(), {1: 2} | d, d.keys() & "b"
Loud([(1, 2), (1, 3)], a=4).copy()
[d.move_to_end(key) for key in d]
d.move_to_end("z")
OrderedDict().popitem()
""")
for size in 3, 40:
    d, model = OrderedDict.fromkeys(range(size)), list(range(size))
    for step in range(300):
        key, last = step * step % size, step % 5 == 0
        d.move_to_end(key, last)
        model.remove(key)
        model.insert(size if last else 0, key)
        assert list(d) == model and all(key in d for key in model)
    print(model)

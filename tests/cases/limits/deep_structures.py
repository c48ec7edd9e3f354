import collections, dataclasses, functools, itertools, json, types

def nest(wrap, depth=900, inner=0):
    return functools.reduce(lambda inner, _: wrap(inner), range(depth), inner)

wrappers = {
    "list": lambda x: [1, x],
    "tuple": lambda x: (1, x),
    "dict": lambda x: {"next": x},
    "ordered": lambda x: collections.OrderedDict(next=x),
    "namespace": lambda x: types.SimpleNamespace(next=x),
}
for name, wrap in wrappers.items():
    a, same, other = nest(wrap), nest(wrap), nest(wrap, inner=1)
    print(name, a == same, a != other, a in [other, same], len(repr(a)), len(f"{a}"))
    if name in ("list", "tuple"):
        print(a < other)
    if name in ("list", "dict"):
        print(len(json.dumps(a)), json.loads(json.dumps(a)) == a)
deque = lambda x: collections.deque([x])
print(nest(deque) == nest(deque), len(repr(nest(deque))))
print(hash(nest(wrappers["tuple"])), nest(wrappers["tuple"]) in {nest(wrappers["tuple"])})

@dataclasses.dataclass(frozen=True, order=True)
class Node:
    value: int
    next: object

link = functools.partial(Node, 1)
print(nest(link) == nest(link), hash(nest(link)), len({nest(link), nest(link)}), len(repr(nest(link, 300))))

for wrap in lambda x: map(abs, x), lambda x: filter(lambda n: n % 2, x), itertools.chain, lambda x: itertools.islice(x, 9):
    print(list(nest(wrap, inner=range(4))))

a, b = [], []
a.append(a), b.append(b)
try:
    a == b
except RecursionError:
    print("endless", a)

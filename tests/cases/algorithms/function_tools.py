def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


from _functools import Placeholder, _lru_cache_wrapper, cmp_to_key, partial, reduce
from operator import *


def cached(size, typed=False):
    return lambda function: _lru_cache_wrapper(function, size, typed, lambda *info: info)


@cached(None)
def depth(n):
    return n and 1 + partial(depth)(n - 1)


@cached(2)
def loud(*args, **kwargs):
    print("call", args, kwargs)


show("""
depth(900), depth(900), depth.cache_info()
[loud(n) for n in (1, 2, 1, 3, 1, 2)], loud(a=1), loud(a=1), loud.cache_info(), loud.cache_clear(), loud(2)
loud([])
partial(print, 1, sep="-"), partial(partial(divmod, Placeholder, 3), 10)(), partial(dict, a=1, b=2)(a=3)
partial(divmod, Placeholder, 3)()
partial(1)
reduce(mul, range(1, 6)), reduce(add, [], initial=7), sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a))
reduce(add, [])
itemgetter(1)("ab"), itemgetter(1, 0)("ab"), attrgetter("real.imag", "imag")(2j), itemgetter(1, "a"), attrgetter("a.b")
mod(7, 4), iadd([1], [2]), lt(1, 2), not_([]), index(True), contains("ab", "a"), length_hint(iter("abc"))
""")

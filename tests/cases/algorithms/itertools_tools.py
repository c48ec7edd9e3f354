def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


from itertools import *


def gen(items):
    yield from items


show("""
list(islice(count(2, 3), 1, 9, 2)), count(1.5), count(1, 2), list(islice(gen("abcdef"), 2, None, 3))
list(islice(cycle(gen("ab")), 5)), list(cycle("")), repeat(1, 2), list(repeat("a", -1))
list(chain("ab", gen([]), gen([1]), [2])), list(chain.from_iterable(gen(["a", "bc"])))
list(accumulate(gen([1, 2, 3]))), list(accumulate([2, 3], lambda a, b: a * b, initial=5))
list(takewhile(lambda x: x < 2, [1, 2, 1])), list(dropwhile(lambda x: x < 2, gen([1, 2, 1])))
list(filterfalse(None, [0, 1, ""])), list(compress("abc", [1, 0, 1])), list(starmap(pow, [(2, 3), [3, 2]]))
list(zip_longest(gen("abc"), [1], fillvalue=0)), list(zip_longest()), list(pairwise(gen("abc")))
list(batched("abcde", 2)), [(k, list(g)) for k, g in groupby(gen("aAbba"), str.lower)]
[list(g) for k, g in list(groupby("aab"))], [sum(t) for t in tee(gen(range(200)), 3)]
list(product("ab", [1, 2])), list(product()), list(product("ab", repeat=2)), list(product("a", ""))
["".join(p) for p in permutations("abcd", 2)], list(permutations([1, 2, 3])), list(permutations("a", 0))
list(combinations(range(4), 3)), list(combinations("a", 2)), list(combinations_with_replacement("ab", 2))
list(batched("abc", 2, strict=True))
islice("a", -1)
islice("a", -1, 1)
islice("a", 0, 1, 0)
combinations("a", -1)
count("a")
list(chain([1], 2))
""")

def show(lines):
    for line in lines.strip().splitlines():
        results = []
        for source in line.split("; "):
            try:
                results.append(repr(eval(source)))
            except Exception as error:
                results.append(f"{type(error).__name__}: {error}")
        print(*results, sep=" | ")


class Tally(dict):
    def __missing__(self, key):
        return key * 2


def after(value, statement):
    exec(statement, {"x": value})
    return value


def resumed(iterator):
    next(iterator)
    maker, arguments, *state = iterator.__reduce__()
    copy = maker(*arguments)
    if state and state[0] is not None:
        copy.__setstate__(*state)
    return list(copy)


show(r'''
[].index(1); ().index(1); [1, 2, 1].index(1, -2); [1].index(1, None); [1, 1.0, True].count(1); [][2**70]; [] * 2**70; [1] * 'a'; [] + (); () + []; [0] * 10**15
[].pop(); [1].pop(4); [].remove(1); list(1, 2); list(a=1); tuple(a=1); (1,); (1, 2) * 2; (1, 2, 3)[::-2]; [1, [2]] < [1, [3]]; [1] < ['a']; (1, 2) < (1, 2, 0)
after([1, 2, 3], 'x[1:2] = x'); after([1, 2, 3], 'x[::2] = "ab"'); after([1, 2], 'x[::2] = []'); after([1], 'x[:] = 1'); after([1, 2, 3, 4], 'del x[::-2]'); after([1, 2], 'x[2:0] = [9]')
after([1], 'x.append(x)'); after([1], 'x += x'); after([1], 'x *= 3'); after([1], 'x.insert(-9, 0)'); after([2, 1], 'x.sort(key=x.append)'); after([2, 1], 'x.sort(key=lambda n: x.append(n) or n)')
sorted('bAa', key=str.lower, reverse=True); sorted([1, 'a']); sorted([(1, 'b'), (1,), (0.5, 'z')]); sorted([3, float('nan'), 1]); sorted(['ā', 'ÿb', 'Āa', '']); sorted([], x=1)
dict([1]); dict([(1,)]); dict(1, 2); dict(['ab'], c=1); {}.popitem(); {}[1]; {[]: 1}; Tally()[2]; {1: 2} | {1: 3}; dict.fromkeys('ab'); type(Tally.fromkeys('a')); after({}, 'x[0] = x')
after({1: 2}, 'for k in x: x[k + 1] = 0'); after({1}, 'for k in x: x.add(k + 1)'); list(reversed({1: 2, 3: 4}.items())); {1: 2}.values(); {1: 2}.keys() == {1}; (1, 2) in {1: 2}.items()
{1: 2, 3: 4}.keys() & [3]; [5] | {1: 2}.keys(); {1: [], 2: 0}.items() ^ {1: []}.items(); {1: 2}.keys() - {1}; {1: 2}.keys().isdisjoint([2]); {1: 2}.keys().mapping; hash({}.keys())
set().pop(); {[]}; {1}.remove(2); set() in {frozenset()}; set(1, 2); frozenset({1}) | {2}; {1} | [2]; {1} < {1, 2}; {1}.issubset([1, 1]); hash(frozenset({1, 2})); frozenset(); {1, 2}.intersection([1], (1, 2))
range(); range(1, 2, 0); range(1.0); range(10)[::-3]; range(1)[4]; range(1).index(2); 4.0 in range(5); range(0) == range(2, 2); hash(range(5)); len(range(2**70)); range(2**70)[-1]; list(reversed(range(2**64, 2**64 + 5, 2)))
slice(1); slice(None, None, -1).indices(2**70); slice(1).indices(-1); hash(slice(1, 2, 3)); slice(1) < slice(2)
min(); min([]); min(1, 2, default=1); max([], default=0); max(1, 2.0, 2); min('ba', key=ord); max(1); all([]); any(iter([0, 1])); sum([0.1] * 10); sum([1e100, 1, -1e100]); sum([[1]], []); sum([], ''); sum([2**49, 2**49, 1j])
list(zip([1], [], strict=True)); list(zip([], [], [1], strict=True)); list(zip()); list(map(pow, [2], (n for n in [3]))); map(1); list(filter(None, [0, 1])); list(enumerate('a', 2**70))
next([]); next(iter([]), 1); iter(1, 2); list(iter([0, 1, 2].pop, 0)); reversed({1}); list(reversed('ab')); iter([1, 2]).__length_hint__()
[resumed(iter(each)) for each in ([1, 2], (1, 2), range(2), {1: 0, 2: 0}, {1, 2}, reversed([1, 2]), reversed((1, 2)), zip('ab'), enumerate('ab'))]
''')

"""Calls one built-in with awkward arguments. Any result or Python error will do."""

import array
import collections
import functools
import io  # noqa: F401 (the expressions below use it)
import itertools
import random
import re
import struct  # noqa: F401 (the expressions below use it)
import sys
import types
import weakref  # noqa: F401 (the expressions below use it)

CALLS = 60
victims = []


def sabotage():
    """Empties or grows whatever the call is working on."""
    for victim in victims[:4]:
        try:
            victim.clear() if choice((0, 1, 1)) else victim.extend(victim)
        except Exception:
            for name in ("close", "release"):
                try:
                    getattr(victim, name)()
                except Exception:
                    pass


def sabotaging(result):
    return lambda *_, **__: (sabotage(), result)[1]


class Meddler:
    __index__ = __int__ = __len__ = __hash__ = __length_hint__ = sabotaging(2)
    __eq__ = __lt__ = __gt__ = __bool__ = __call__ = sabotaging(True)
    __repr__ = __str__ = __format__ = __fspath__ = sabotaging("m")
    __float__ = sabotaging(1.5)
    __del__ = sabotaging(None)

    def __iter__(self):
        yield 1
        sabotage()
        yield 2

    def __buffer__(self, flags):
        sabotage()
        return memoryview(b"ab")


class Liar(Meddler):
    __eq__ = __lt__ = __bool__ = sabotaging(False)
    __hash__ = sabotaging(2)
    __len__ = __length_hint__ = __index__ = sabotaging(2**62)


def generator():
    yield Meddler()


async def coroutine():
    pass


async def stream():
    yield 1


def failure():
    try:
        raise ValueError(Meddler())
    except ValueError as error:
        return error


def looped():
    items = [1]
    items.append(items)
    return items


NUMBERS = """
    0 ¦ 1 ¦ 2 ¦ -1 ¦ 3 ¦ -3 ¦ 256 ¦ 0x110000 ¦ 2**31 ¦ 2**32 ¦ 2**32+1 ¦ -2**31 ¦ 2**49 ¦ 2**63-1 ¦ -2**63 ¦ 2**64
    10**40 ¦ -10**400 ¦ True ¦ 1.5 ¦ -0.0 ¦ 1e308 ¦ float('nan') ¦ float('-inf') ¦ Meddler() ¦ Meddler() ¦ Liar()
"""
RECEIVERS = r"""
    7 ¦ -10**30 ¦ 2.5 ¦ 1e308j ¦ None ¦ '' ¦ 'a b\tc\n' ¦ 'é😀\ud800' ¦ b'' ¦ b'a\xff b' ¦ bytearray(b'abcd') ¦ ()
    (1, Meddler()) ¦ [] ¦ [3, 1, 2] ¦ [Meddler(), Liar(), Liar(), 1] ¦ looped() ¦ {} ¦ {'a': 1}
    {Liar(): 1, Liar(): Meddler(), 2: 3} ¦ {Liar(), Liar(), 2} ¦ frozenset([Liar(), 2]) ¦ range(5)
    range(-2**64, 2**64, 2**63-1) ¦ slice(Meddler(), None, -1) ¦ slice(2**63, -2**63, -2**63) ¦ slice(1, 3)
    memoryview(bytearray(8)) ¦ memoryview(b'abcdefgh').cast('H', (2, 2)) ¦ memoryview(b'abcd')[::-2]
    {Liar(): Liar()}.items() ¦ {Liar(): 1}.keys() ¦ {1: Liar()}.values() ¦ iter([1, 2]) ¦ iter((1,)) ¦ iter('aé')
    iter(b'ab') ¦ iter(bytearray(2)) ¦ iter({1: 2}) ¦ iter({1}) ¦ iter(range(3)) ¦ iter(range(2**64, 2**64+2))
    reversed([1, 2]) ¦ reversed('ab') ¦ enumerate('ab') ¦ zip('a', 'b') ¦ map(Meddler(), 'ab') ¦ filter(None, 'a')
    generator() ¦ coroutine() ¦ stream() ¦ stream().asend(None) ¦ (lambda a=1: a) ¦ generator.__code__ ¦ len
    [].append ¦ list.append ¦ Meddler().__iter__ ¦ property(len) ¦ classmethod(len) ¦ staticmethod(len) ¦ int
    type('T', (), {}) ¦ type('T', (int,), {})(5) ¦ object() ¦ super(int, 1) ¦ list[int] ¦ int | str ¦ t'a{1}'
    types.ModuleType('m') ¦ types.SimpleNamespace(a=Liar()) ¦ types.MappingProxyType({1: 2}) ¦ types.CellType(1)
    failure() ¦ failure().__traceback__ ¦ failure().__traceback__.tb_frame ¦ generator().gi_frame.f_locals
    OSError(2, 'a', 'b') ¦ SyntaxError('a', ('f', 1, 2, 't')) ¦ UnicodeDecodeError('a', b'b', 0, 1, 'r')
    UnicodeEncodeError('a', 'b', 5, -1, 'r') ¦ ExceptionGroup('g', [failure()]) ¦ weakref.ref(Meddler)
    collections.deque([Liar(), Liar(), 1], 5) ¦ collections.OrderedDict({Liar(): 1, Liar(): 2})
    collections.defaultdict(Meddler()) ¦ array.array('i', [1, 2, 3]) ¦ array.array('w', 'ab') ¦ struct.Struct('2i')
    io.StringIO('a\nb') ¦ io.BytesIO(b'a\nb') ¦ open('scratch', 'w+') ¦ open('scratch', 'wb+') ¦ open('scratch', 'wb+', 0)
    re.compile('(a)|(?P<b>b)*') ¦ re.match('(a)(b)?', 'a') ¦ functools.partial(max, 1) ¦ functools.lru_cache(2)(id)
    itertools.islice('abc', 2) ¦ itertools.tee('ab')[0] ¦ itertools.groupby([Liar(), Liar()]) ¦ random.Random(1)
    __import__('decimal').Decimal('1.5') ¦ __import__('decimal').Context() ¦ __import__('datetime').timedelta(1)
    __import__('datetime').datetime(2000, 1, 1) ¦ __import__('datetime').time(1) ¦ __import__('hashlib').sha256()
    __import__('pickle').Pickler(io.BytesIO()) ¦ __import__('contextvars').Context()
"""
TEXTS = r"'a' ¦ 'utf-16' ¦ 'big' ¦ '%s{}' ¦ '\0' ¦ '9' * 30 ¦ 'B' ¦ b'a' ¦ [[]] ¦ [(1, 2)] ¦ (2**32, 2**32)"
MODULES = """
    builtins math cmath itertools _functools _operator _collections _heapq _bisect _struct _json _csv _sre
    _codecs _string _random array binascii zlib unicodedata _weakref _io _abc _hashlib types _datetime _decimal
    _pickle _contextvars time gc sys _thread marshal
""".split()
# These wait, or change the interpreter for the calls that follow.
AVOIDED = re.compile(
    r"input|breakpoint|help|exit|quit|license|print|sleep|open$|FileIO|_?set(trace|profile|recursion|switch|_)"
    r"|start_|interrupt|register|.*hook|__loader__|__spec__"
)


def split(text):
    return [part.strip() for line in text.strip().splitlines() for part in line.split("¦")]


def targets():
    for receiver in split(RECEIVERS):
        # A raw file that is made again from 1 would close standard output.
        skipped = ("__init__", "__class__") if receiver.endswith("'wb+', 0)") else ()
        yield from ([receiver, name] for name in dir(eval(receiver)) if name not in skipped)
    for module in MODULES:
        names = [name for name in dir(__import__(module)) if not AVOIDED.match(name)]
        yield from ([f"__import__({module!r})", name] for name in names if not name.startswith("__"))


@functools.cache
def maker(expression):
    return eval("lambda: " + expression)


def call(receiver, name, arguments):
    victims[:] = [maker(receiver)()]
    victims.extend([victims[0] if it == "self" else maker(it)() for it in arguments])
    owner, *values = victims
    attribute = getattr(owner, name)
    if callable(attribute):
        result = attribute(*values)
    elif values and not isinstance(owner, types.ModuleType):
        result = setattr(owner, name, values[0])
    else:
        return
    if hasattr(type(result), "__next__"):
        list(itertools.islice(result, 3))
    if not isinstance(result, (int, str, bytes, bytearray, list, tuple)):
        repr(result)
    if not isinstance(owner, (bytearray, list, array.array, collections.deque)) or len(owner) < 99:
        repr(owner)


def attempt(trial):
    global choice
    if trial == "list":
        return print(__import__("json").dumps(list(targets())))
    seed, receiver, name = trial
    choice = random.Random(seed).choice
    pools = [split(NUMBERS)] * 3 + [split(RECEIVERS)] * 2 + [split(TEXTS), ["self", receiver]]
    counts = [1, 1, 1, 2, 2, 3, 4]
    for number in range(CALLS):
        arguments = [choice(choice(pools)) for _ in range(number and choice(counts))]
        print(ascii(arguments), flush=True)
        try:
            call(receiver, name, arguments)
        except Exception as error:
            if re.search(r"argument.*(given|got \d)", str(error.args[:1])) and len(counts) > 1:
                counts = [count for count in counts if count != len(arguments)] or [0]
        victims.clear()


choice = random.choice
sys.unraisablehook = lambda unraisable: None

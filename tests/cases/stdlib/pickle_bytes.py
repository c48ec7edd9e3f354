import collections
import io
import pickle
import zlib


class Node:
    def __init__(self, rest):
        self.rest = rest


class Slotted:
    __slots__ = ("size",)


shared = ["twice"]
loop = ([],)
loop[0].append(loop)
slotted = Slotted()
slotted.size = 3
small = [None, True, -1, 255, 65536, -(2**63), 2.5, "é\n", b"ab", (), (1, 2, 3, 4), {1: shared}, shared, {7}, len]
large = [list(range(1001)), dict.fromkeys(range(1000)), set(range(1000)), "x" * 70000, list(range(30000))]
others = [frozenset([1]), bytearray(b"a"), collections.OrderedDict(a=1), collections.deque([1, 2]), type(None), ...]
for protocol in range(6):
    print(pickle.dumps(small, protocol), pickle.dumps([loop, Node(1)], protocol), zlib.crc32(pickle.dumps(large, protocol)))
    file = io.BytesIO()
    for value in small, large, others:
        pickle.dump(value, file, protocol)
    file.seek(0)
    print([pickle.load(file) == value for value in (small, large, others)], file.read())

chain = None
for _ in range(900):
    chain = Node(chain)
chain, length = pickle.loads(pickle.dumps(chain)), 0
while chain:
    chain, length = chain.rest, length + 1
copied = pickle.loads(pickle.dumps(loop))
print(length, copied[0][0] is copied, pickle.loads(pickle.dumps(slotted)).size)


class Outside(pickle.Pickler):
    def persistent_id(self, value):
        return "secret" if value is shared else None


class Inside(pickle.Unpickler):
    def persistent_load(self, name):
        return name.upper()


file = io.BytesIO()
Outside(file).dump([1, shared])
print(Inside(io.BytesIO(file.getvalue())).load())
buffers = []
data = pickle.dumps(pickle.PickleBuffer(b"apart"), buffer_callback=buffers.append)
print(data, bytes(pickle.loads(data, buffers=buffers)))

try:
    pickle.dumps({"key": [0, Node(n for n in ())]})
except TypeError as error:
    print(error, error.__notes__)
for data in b"", b"K", b"(.", b"t", b"\xff", b"h\x01", b"\x80\x09", b"(Nd.", b"N)\x81.":
    try:
        pickle.loads(data)
    except (EOFError, ValueError, pickle.UnpicklingError) as error:
        print(type(error).__name__, error)

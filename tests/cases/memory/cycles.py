# The collector: what it frees, in which order, and what it must leave.
import _weakref
import gc

gc.collect()
gc.disable()


class Node:
    def __init__(self, name):
        self.name = name
        self.me = self


class Noisy(Node):
    def __del__(self):
        print("finalising", self.name, self.me is self)
        if self.name == "phoenix":
            saved.append(self)


saved = []
Noisy("first"), Noisy("second"), Noisy("phoenix")
print(gc.collect(), saved[0].me.name, gc.is_finalized(saved[0]))
saved.clear()
print(gc.collect(), gc.collect())

node = Node("watched")
node.own = _weakref.ref(node, lambda ref: print("never called"))
watcher = _weakref.ref(node, lambda ref: print("callback", ref()))
del node
print(watcher().name)
gc.collect()


def holder():
    itself = yield
    try:
        yield
    finally:
        print("generator closed")


g = holder()
next(g)
g.send(g)
del g
gc.collect()


def make_class():
    class Local(Noisy):
        pass

    Local.instance = Local("in a class")
    return _weakref.ref(Local)


reference = make_class()
gc.collect()
print(reference())

chain = last = []
for _ in range(50_000):
    chain = [chain]
last.append(chain)
gc.collect()
del chain, last
print(gc.collect())

gc.enable()
early = _weakref.ref(Node("early"))
for index in range(60_000):
    Node(index)
print(early())

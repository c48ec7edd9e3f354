import gc
import sys

items, sizes = [], []
for number in range(200):
    items.append(number)
    sizes.append(sys.getsizeof(items))
print(sorted(set(sizes)))
print([sys.getsizeof(it) for it in ([], [1], [1, 2, 3], list(range(100)), {"a": 1}, {1: 1}, range(9), None, (x for x in ()))])

gc.collect()
gc.set_debug(gc.DEBUG_SAVEALL)
ring = ["ring"]
ring.append(ring)
del ring
print(gc.collect(), gc.garbage)
gc.set_debug(0)
gc.garbage.clear()
print(gc.collect())

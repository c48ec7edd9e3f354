# Containers that their own items change in the middle of an operation.
import bisect, collections, heapq

class Meddler:
    def __init__(self, answer=False):
        self.answer = answer
    def __eq__(self, other):
        box.clear()
        return self.answer
    __lt__ = __eq__
    def __hash__(self):
        return 1
    def __repr__(self):
        box.clear()
        return "M"

class Hasher:
    def __hash__(self):
        box.clear()
        return 1

class Leaver:
    def __del__(self):
        box.clear()

three = lambda answer=False: [Meddler(answer) for _ in range(3)]
for make, uses in [
    (three, ["1 in box", "box.count(1)", "box.index(1)", "box.remove(1)", "box == three(True)", "repr(box)", "min(box)",
             "heapq.heappop(box)", "bisect.insort(box, Meddler())"]),
    (lambda: three(True), ["box.remove(1)", "box.index(1)", "box < three(True)"]),
    (lambda: [3, 1, 2], ["box.sort(key=lambda n: box.append(n) or n)", "box.sort(key=lambda n: box.clear() or n)",
                         "sorted(box, key=lambda n: box.clear() or n)", "max(box, key=lambda n: box.clear() or n)"]),
    (lambda: {Meddler(): 1, 2: 2}, ["box[Meddler()]", "box.setdefault(1, 5)", "box.pop(1, None)", "box.get(Hasher())"]),
    (lambda: dict(enumerate(three(True))), ["box == dict(enumerate(three(True)))", "repr(box)"]),
    (lambda: {Meddler(), 2}, ["1 in box", "box.discard(1)", "box.add(Hasher())"]),
    (lambda: collections.deque(three()), ["1 in box", "box.count(1)", "box.remove(1)"]),
    (lambda: [Leaver(), Leaver(), 1], ["box.__delitem__(0)", "box.__setitem__(slice(2), [])", "box.clear()"]),
    (lambda: {1: Leaver(), 2: 2}, ["box.__setitem__(1, 0)", "box.__delitem__(1)"]),
]:
    for use in uses:
        box = make()
        try:
            result = eval(use)
        except (LookupError, ValueError, RuntimeError) as error:
            result = type(error).__name__
        print(use, len(box), result if not isinstance(result, Meddler) else "an item")

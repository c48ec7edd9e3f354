# rules: binding=copy
from collections import Counter, defaultdict, deque
import heapq
a = [1]
b = a
b.append(2)
print(a, b, a is b)  #> [1] [1, 2] False
def grow(items, *more, **named):
    for each in (items, more[0], named["key"]): each.append(0)
    items.append(9); more[0].append(9); named["key"].append(9)
    return items
print(grow(a, a, key=a), a)  #> [1, 9] [1]
def remember(item, seen=[]):
    seen.append(item)
    return seen
print(remember(1), remember(2))  #> [1] [2]

grid = [[0] * 2] * 2
grid[0][0] = 1
print(grid)  #> [[1, 0], [0, 0]]
for row in grid: row.clear()
match grid:
    case [top, _]: top.clear()
print(grid)  #> [[1, 0], [0, 0]]

for original in ({1: 2}, {1}, bytearray(b"a"), deque([1]), defaultdict(list, a=[1]), Counter("a")):
    copy = original
    copy.clear()
    assert len(original) == 1 and type(copy) is type(original)
pair, flat = (a, 1), (1, 2)
same = flat
pair[0].append(5)
print(a, same is flat)  #> [1] True

class Stack(list):
    def push(self, item): self.append(item)
class Box: pass
stack, box = Stack(), Box()
alias = box
stack.push(1)
alias.items = a
table = {}
table["a"] = a
table["a"] += [a]
a.append(3)
print(stack, box.items, table)  #> [1] [1] {'a': [1, [1]]}
heapq.heappush(a, 0)
print(a)  #> [0, 3, 1]

def lazy(items): yield items
started = lazy(a)
a.clear()
print(next(started))  #> [0, 3, 1]
def captured(items): return lambda: items
getter = captured(a)
a.append(a)
cycle = a
print(getter(), cycle[0] is cycle, cycle is a)  #> [] True False
import functools
deep = functools.reduce(lambda box, _: box.items.append([box.items.pop()]) or box, range(3000), box).items
print(len(deep), deep[0] is box.items[0])  #> 1 False

def show(source):
    for line in source.strip().splitlines():
        try:
            print(line, "->", repr(eval(line)))
        except Exception as error:
            print(line, "->", type(error).__name__, error)


from bisect import *
from heapq import *


class Task:
    def __init__(self, rank):
        self.rank = rank

    def __lt__(self, other):
        print(f"{self.rank}<{other.rank}", end=" ")
        return self.rank < other.rank

    def __repr__(self):
        return f"T{self.rank}"


numbers = [n * 7 % 11 for n in range(12)]
tasks = [Task(n) for n in numbers[:6]]
show("""
heapify(numbers), numbers[:], heappop(numbers), heappush(numbers, -1), heapreplace(numbers, 9), heappushpop(numbers, 5), numbers
heapify_max(numbers), heappop_max(numbers), heappush_max(numbers, 20), heappushpop_max(numbers, 1), numbers
heapify(tasks), heappop(tasks), heappush(tasks, Task(1)), tasks
tasks.sort(), bisect(tasks, Task(3)), insort_left(tasks, Task(4), key=lambda task: task.rank), tasks
bisect_left([1, 2, 2, 3], 2), bisect_right((1, 2, 2, 3), 2), bisect(range(10**12), 5), bisect([1, 2, 3], 9, 0, 2)
heappop([])
heappush((), 1)
heappush([1], "a")
bisect([], 1, -1)
""")

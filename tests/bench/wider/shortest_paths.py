# Measures graph algorithms on heapq, deque, defaultdict and namedtuple.
from collections import defaultdict, deque, namedtuple
from heapq import heappop, heappush

Road = namedtuple("Road", "target length")
roads = defaultdict(list)
TOWNS = 5000
for town in range(TOWNS):
    for step in (1, 7, 113, 1021):
        roads[town].append(Road((town * 3 + step) % TOWNS, (town * step) % 19 + 1))


def distances(start):
    best = {start: 0}
    frontier = [(0, start)]
    while frontier:
        distance, town = heappop(frontier)
        if distance > best[town]:
            continue
        for road in roads[town]:
            candidate = distance + road.length
            if candidate < best.get(road.target, float("inf")):
                best[road.target] = candidate
                heappush(frontier, (candidate, road.target))
    return best


def hops(start):
    seen = {start}
    queue = deque([(start, 0)])
    while queue:
        town, count = queue.popleft()
        for target, _ in roads[town]:
            if target not in seen:
                seen.add(target)
                queue.append((target, count + 1))
    return count


print(sum(max(distances(start).values()) + hops(start) for start in range(25)))

"""Times common methods, one by one, on data of three sizes. It runs on any Python 3.14.

Each line of output is a JSON list: the group, the statement, a checksum of its result, and the
nanoseconds that it takes at each size. Arguments choose the groups.
"""

import json
import sys
from time import perf_counter

SIZES = (10, 1000, 10_000)
SHORTEST_TIMING = 0.004

SETUP = """
import bisect, copy, csv, functools, heapq, io, itertools, json, operator, pickle, random, re, struct
from collections import Counter, OrderedDict, defaultdict, deque
from datetime import date, datetime, timedelta
from decimal import Decimal
random.seed(1)
ints = [i * 7919 % n for i in range(n)]
ordered = sorted(ints)
floats = [i / 7 for i in ints]
words = [f"w{i}x" for i in ints]
pairs = list(zip(words, ints))
text = " ".join(words)
lines = "\\n".join(words)
wide = text.replace("x", "\\u20ac")
data = text.encode()
table = dict(pairs)
group, other = set(ints), set(range(n // 2, n + n // 2))
big = 7 ** min(n, 4000)
digits = str(big)
queue = deque(ints)
records = [{"id": i, "name": w, "score": f, "tags": [True, None]} for (w, i), f in zip(pairs, floats)]
document, pickled = json.dumps(records), pickle.dumps(records)
prices = [Decimal(i) / 100 + 1 for i in ints]
cent, day = Decimal("0.01"), date(2020, 1, 1)
moments = [datetime(2020, 1, 1) + timedelta(hours=i) for i in ints]
stamps = [m.isoformat() for m in moments]
crafted, needle = "\\u0100" * (n * 4), "\\x01" * n
"""

# The last part of a line, after any "; ", is an expression, whose value is checked.
STATEMENTS = {
    "str": r"""
        text.split()
        text.split("x")
        lines.splitlines()
        " ".join(words)
        text.replace("x", "yy")
        text.find("absent")
        text.rfind("absent")
        text.count("1x")
        "absent" in wide
        needle in crafted
        text.upper()
        wide.upper()
        text.title()
        text[::-1]
        text.encode()
        wide.encode()
        data.decode()
        text.translate({120: 121})
        text * 3
        repr(text)
        [w.strip("w") for w in words]
        [w.lower() for w in words]
        [w.startswith("w1") for w in words]
        [w.endswith("1x") for w in words]
        [w.isalnum() for w in words]
        [w.partition("1") for w in words]
        [w.ljust(12) for w in words]
        [w.zfill(12) for w in words]
        [w[1:-1] for w in words]
        [w + "!" for w in words]
        [wide[i] for i in ints]
        [c for c in text]
        [b for b in data]
        ["%s has %d" % p for p in pairs]
        ["%8.3f" % f for f in floats]
        ["{} has {:5}".format(w, i) for w, i in pairs]
        [f"{w:<8}{i:>6}" for w, i in pairs]
        [f"{f:.2f}" for f in floats]
        [str(f) for f in floats]
        s = ""; for w in words: s += w; s
    """,
    "list": """
        out = []; for i in ints: out.append(i); out
        out = ints[:]; while out: out.pop(); out
        out = ints[:]; while out: out.pop(0); out
        out = []; for i in ints: out.insert(0, i); out
        out = []; out.extend(words); out
        out = ints[:]; out.remove(ints[-1]); out
        out = words[:]; out.reverse(); out
        words.copy()
        ints.index(ints[-1])
        words.count("w1x")
        "absent" in words
        -1 in ints
        sorted(ints)
        sorted(ordered)
        sorted(floats)
        sorted(words)
        sorted(pairs)
        sorted(words, key=len)
        sorted(pairs, key=lambda p: p[1])
        ints + ints
        ints == ints[:]
        ints[::2]
        [0] * n
        sum(ints)
        max(floats)
        repr(ints)
    """,
    "dict": """
        dict(pairs)
        dict.fromkeys(words)
        {i: i for i in ints}
        [table[w] for w in words]
        [table.get(i) for i in ints]
        [w in table for w in words]
        out = {}; for w in words: out.setdefault(w, 0); out
        out = table.copy(); for w in words: out.pop(w); out
        out = table.copy(); while out: out.popitem(); out
        out = {}; out.update(table); out
        table.copy()
        table | table
        table == table.copy()
        list(table.items())
        sum(table.values())
        table.keys() & words
        repr(table)
    """,
    "set": """
        set(ints)
        set(words)
        out = set(); for i in ints: out.add(i); out
        out = group.copy(); for i in ints: out.discard(i); out
        out = group.copy(); while out: out.pop(); out
        [i in other for i in ints]
        group.copy()
        group | other
        group & other
        group - other
        group ^ other
        out = group.copy(); out -= other; out
        group.intersection(ints)
        group <= group | other
        group.isdisjoint(words)
        frozenset(ints) in {frozenset(ordered)}
    """,
    "int": """
        [str(i) for i in ints]
        [int(w[1:-1]) for w in words]
        [int(f) for f in floats]
        [divmod(i, 7) for i in ints]
        [pow(i, 65537, 1000003) for i in ints]
        [i.bit_length() for i in ints]
        [i.bit_count() for i in ints]
        [i.to_bytes(4) for i in ints]
        [bin(i) for i in ints]
        [round(f, 2) for f in floats]
        int.from_bytes(data) % 1000003
        str(big)
        int(digits)
        (big * big).bit_length()
        big // (big >> big.bit_length() // 2)
    """,
    "re": r"""
        re.findall(r"\d+", text)
        re.findall(r"(\w)(\d+)", text)
        re.sub(r"\d+", "#", text)
        re.sub(r"(\d)x", r"x\1", text)
        re.sub(r"\d+", lambda m: m[0], text)
        re.split(r"\s+", text)
        re.search(r"absent|missing", text)
        re.search(r"(?i)ABSENT", text)
        re.search(r"[a-z]+@[a-z]+", text)
        [m.span() for m in re.finditer(r"\b\w+\b", text)]
        [re.fullmatch(r"w(\d+)x", w).group(1) for w in words]
    """,
    "json": """
        json.dumps(records)
        json.dumps(records, indent=2, sort_keys=True)
        json.dumps(wide)
        [json.dumps(r) for r in records]
        json.loads(document)
    """,
    "heapq": """
        out = ints[:]; heapq.heapify(out); out
        out = []; for p in pairs: heapq.heappush(out, p); out
        out = ordered[:]; while out: heapq.heappop(out); out
        heapq.nsmallest(5, ints)
        [bisect.bisect(ordered, i) for i in ints]
    """,
    "deque": """
        deque(ints)
        out = deque(); for i in ints: out.appendleft(i); out
        out = queue.copy(); while out: out.popleft(); out
        out = deque(maxlen=5); for i in ints: out.append(i); out
        queue.rotate(3); queue.rotate(-3); len(queue)
        [i for i in queue]
    """,
    "collections": """
        Counter(words)
        Counter(text).most_common(3)
        out = defaultdict(list); for w, i in pairs: out[i % 9].append(w); out
        out = OrderedDict(pairs); for w in words: out.move_to_end(w); out
    """,
    "itertools": """
        list(itertools.chain(ints, words))
        list(itertools.accumulate(ints))
        list(itertools.product(ints, "ab"))
        list(itertools.islice(itertools.permutations(range(9)), n))
        list(itertools.islice(itertools.combinations(range(30), 4), n))
        list(itertools.pairwise(ints))
        list(itertools.zip_longest(ints, words))
        [k for k, _ in itertools.groupby(words, len)]
        functools.reduce(operator.add, ints)
        functools.reduce(lambda a, b: a + b, ints)
        add = functools.partial(lambda a, b: a + b, 1); [add(i) for i in ints]
    """,
    "random": """
        [random.random() for _ in ints]
        [random.randint(1, 6) for _ in ints]
        [random.choice(words) for _ in ints]
        out = ints[:]; random.shuffle(out); out
        random.sample(ints, n // 2)
        random.choices(words, k=n)
    """,
    "decimal": """
        [Decimal("19.99") for _ in ints]
        sum(prices)
        [p * p for p in prices]
        [p / 7 for p in prices]
        [(p * cent).quantize(cent) for p in prices]
        [p.sqrt() for p in prices]
        [p ** 12 for p in prices]
        sorted(prices)
        [str(p) for p in prices]
        [f"{p:,.1f}" for p in prices]
    """,
    "datetime": """
        [day + timedelta(days=i) for i in ints]
        [m - moments[0] for m in moments]
        sorted(moments)
        [m.isoformat() for m in moments]
        [m.strftime("%d %b %Y, %H:%M") for m in moments]
        [datetime.fromisoformat(s) for s in stamps]
    """,
    "storing": """
        len(pickle.dumps(records))
        pickle.loads(pickled)
        copy.deepcopy(records)
        [struct.unpack("<id", struct.pack("<id", i, 0.5)) for i in ints]
        out = io.StringIO(); csv.writer(out).writerows(pairs); out.getvalue()
        list(csv.reader(words))
        out = io.StringIO(); for p in pairs: print(*p, file=out); out.getvalue()
        list(io.StringIO(lines))
    """,
}


def timer(statement, variables):
    """A function that runs the statement so many times, with the data in local variables."""
    *steps, last = statement.split("; ")
    used = [name for name in variables if name.isidentifier() and name in statement]
    lines = [
        f"def run(rounds, {', '.join(f'{name}={name}' for name in used)}):",
        "  start = perf_counter()",
        "  for _ in range(rounds):",
        *(f"    {step}" for step in steps),
        f"    result = {last}",
        "  return perf_counter() - start, result",
    ]
    exec("\n".join(lines), variables)
    return variables.pop("run")


def measure(statement, variables):
    run, rounds = timer(statement, variables), 1
    variables["random"].seed(1)
    # A sum does not depend on the order of a set.
    checksum = sum(repr(run(1)[1]).encode())
    while (seconds := run(rounds)[0]) < SHORTEST_TIMING:
        rounds *= 4 if seconds < SHORTEST_TIMING / 4 else 2
    return checksum, min(seconds, run(rounds)[0], run(rounds)[0]) / rounds * 1e9


def main(groups):
    settings = [{"n": size, "perf_counter": perf_counter} for size in SIZES]
    for variables in settings:
        exec(SETUP, variables)
    for group, statements in STATEMENTS.items():
        for statement in map(str.strip, statements.strip().splitlines()):
            if not groups or group in groups:
                checksums, times = zip(*[measure(statement, it) for it in settings], strict=True)
                print(json.dumps([group, statement, sum(checksums), *map(round, times)]))


main(sys.argv[1:])

"""Searches for faults, by comparing Vivarium with the CPython 3.14 that runs this script."""

import argparse
import functools
import itertools
import json
import random
import re
import sys
import time

import fuzzers
from engines import COMMANDS, DIED, HERE, STEP_SIZES, run
from programs import program


def subject(name):
    return (HERE / "subjects" / f"{name}.py").read_text()


def programs(seeds):
    sources = {f"p{seed}": "from prelude import *\n" + program(seed) for seed in seeds}
    files = {f"{name}.py": source for name, source in sources.items()}
    return list(sources), {**files, "subject.py": subject("importing"), "prelude.py": subject("prelude")}


def fuzzing(make, name):
    return lambda seeds: ([make(random.Random(seed)) for seed in seeds], {"subject.py": subject(name)})


@functools.cache
def targets():
    return json.loads(run("wasm", ["list"], {"subject.py": subject("calling")})[0])


def methods(seeds):
    trials = [[seed, *targets()[seed % len(targets())]] for seed in seeds]
    return trials, {"subject.py": subject("calling")}


# What makes a batch of trials, and how many go to one process.
SEARCHES = {
    "programs": (programs, 2000),
    "methods": (methods, 1000),
    "compiler": (fuzzing(fuzzers.source, "compiling"), 5000),
    "format": (fuzzing(fuzzers.formatting, "evaluating"), 20000),
    "struct": (fuzzing(fuzzers.packing, "evaluating"), 20000),
}


def first_difference(expected, actual):
    if actual.startswith(DIED):
        return actual
    pairs = itertools.zip_longest(expected.split("\n"), actual.split("\n"))
    number, (left, right) = next((n, pair) for n, pair in enumerate(pairs, 1) if pair[0] != pair[1])
    return f"  line {number}\n  CPython:  {left!s:.300}\n  Vivarium: {right!s:.300}"


def compare(make, seeds, engines):
    """Gives how many trials were compared, and how many differed."""
    trials, files = make(seeds)
    rows = zip(seeds, trials, run("cpython", trials, files), strict=True)
    rows = [row for row in rows if not row[2].startswith(DIED) and "MemoryError" not in row[2]]
    differing = set()
    for engine in engines:
        outputs = run(engine, [trial for _, trial, _ in rows], files)
        for (seed, trial, expected), actual in zip(rows, outputs, strict=True):
            is_past_limit = actual == "MemoryError\n" and re.search(r"\d{8}", trial)
            if actual != expected and not is_past_limit and seed not in differing:
                differing.add(seed)
                print(f"seed {seed} on {engine}: {trial!a:.700}\n{first_difference(expected, actual)}")
    return len(rows), len(differing)


def survive(make, seeds, engines):
    """As `compare`, for trials that only have to end. CPython never sees them: they are not safe there."""
    trials, files = make(seeds)
    outputs = [pair for engine in engines for pair in zip(trials, run(engine, trials, files), strict=True)]
    deaths = [f"{trial!a}: {output}" for trial, output in outputs if output.startswith(DIED)]
    print(*deaths, sep="\n", end="")
    # A call such as sum(range(2**63)) is rightly endless.
    return len(trials), sum("Stop ended it" not in death for death in deaths)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("search", choices=SEARCHES)
    parser.add_argument("--seed", type=int, default=0, help="the first trial's")
    parser.add_argument("--count", type=int, default=sys.maxsize)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--engine", action="append", choices=COMMANDS)
    parser.add_argument("--show", action="store_true", help="print the seed's program")
    options = parser.parse_args()
    if options.show:
        return print("from prelude import *\n" + program(options.seed), end="")
    make, batch = SEARCHES[options.search]
    engines = options.engine or ["wasm", *(STEP_SIZES if make is programs else [])]
    deadline, end = time.monotonic() + options.minutes * 60, options.seed + options.count
    compared = differed = 0
    for first in range(options.seed, end, batch):
        counts = (survive if make is methods else compare)(make, range(first, min(first + batch, end)), engines)
        compared, differed = compared + counts[0], differed + counts[1]
        print(f"-- {compared} compared, {differed} differed", flush=True)
        if time.monotonic() > deadline:
            break
    return 1 if differed else 0


if __name__ == "__main__":
    sys.exit(main())

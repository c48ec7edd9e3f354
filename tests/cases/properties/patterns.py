import random, re, zlib

rng = random.Random(4)
ATOMS = ["a", "b", "é", "😀", ".", "[ab]", "[^a]", r"\w", r"\s", r"\b", "^", "$", r"\Z", "(?<=a)", "(?<!b)", ""]


def pattern(depth):
    if depth == 0:
        return rng.choice(ATOMS)
    left, right = pattern(depth - 1), pattern(rng.randrange(depth))
    repeat = rng.choice(["*", "+", "?", "*?", "+?", "??", "{2}"])
    return rng.choice([left + right, f"(?:{left}|{right})", f"(?={left}){right}", f"(?!{left}){right}",
                       f"(?:{left}){repeat}{right}", f"[ab]{repeat}{right}"])


for batch in range(12):
    found = []
    for _ in range(100):
        compiled = re.compile(pattern(3), rng.choice([0, re.I, re.M]))
        for _ in range(6):
            text = "".join(rng.choices("aabbA é😀\n", k=rng.randrange(8)))
            found.append([match.span() for match in compiled.finditer(text, 0, rng.randrange(9))])
    print(zlib.crc32(repr(found).encode()))

"""Random inputs for the compiler, format specs and struct. Each takes a `random.Random`."""

import ast
import functools
import keyword
import re
import warnings

from engines import ROOT
from programs import program

TOKEN = re.compile(r"\w+|\s+|.")
WORDS = keyword.kwlist + keyword.softkwlist
WORDS += "( ) [ ] { } , : ; . ... = == := -> * ** @ ! ~ - < | / += # \\ ' \" ''' f' t' rb' f\"{".split()
WORDS += ["x", "1", "0x", "1e", "1_", "09", "1j", "\n", "\n ", "\t", "\f", "\r", "\0", "\\\n", "é"]
WORDS += ["\xa0", "“", "😀", "\ufeff", "\\N{", "\\x", "!r", "{{", "__debug__", "*x", "**x", "[T]"]
SIZES = ["", "", "", "0", "1", "2", "3", "7", "12", "17", "40", "330", "2147483648", "9" * 20]
NUMBERS = """
    0 1 -1 42 255 256 -129 65536 1114112 2**31 -2**31-1 2**63 2**64 -10**30 10**400 True 0.0 -0.0 0.5
    1.5 2.675 -1234567.891 1e16 1e-5 9.9999995 65520.0 1e39 1e308 5e-324 float('inf') -float('nan')
""".split()
VALUES = NUMBERS + "1j -1.5+0j complex(1e20,-0.0) '' 'a' 'héllo😀' b'' b'a' b'abc' None [1] ()".split()


@functools.cache
def statements():
    """The statements at the top of each case."""
    found = []
    for path in sorted((ROOT / "tests/cases").rglob("*.py")):
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(text := path.read_text())
        except (SyntaxError, UnicodeError):
            continue
        lines = text.split("\n")
        found += ["\n".join(lines[node.lineno - 1 : node.end_lineno]) + "\n" for node in tree.body]
    return [text for text in found if len(text) < 600]


def mutate(random, parts, words):
    parts = list(parts)
    for _ in range(random.choice((1, 1, 1, 2, 4))):
        at = random.randrange(len(parts) + 1)
        new = random.choice(([], [random.choice(words)], random.sample(parts, min(len(parts), 1))))
        parts[at : at + random.choice((0, 1, 1, 3))] = new
    return "".join(parts)


def source(random):
    text = program(random.getrandbits(32)) if random.random() < 0.05 else random.choice(statements())
    if random.random() < 0.2:
        header = random.choice(("def f():", "async def f():", "class C:", "while x:", "class C[T]:"))
        text = header + "".join("\n    " + line for line in text.split("\n"))
    # The valid code in front must not be blamed for a mistake after it.
    valid = "".join(random.choices(statements(), k=random.choice((0, 1, 3))))
    text = mutate(random, TOKEN.findall(text), WORDS + [f" {word} " for word in WORDS])
    return (valid + text).lstrip("\ufeff")


def assemble(random, choices, noise):
    text = "".join(random.choice(choice) if random.random() < 0.45 else "" for choice in choices[:-1])
    text += random.choice(choices[-1])
    return mutate(random, text, noise) if random.random() < 0.15 else text


def formatting(random):
    value, other = random.choice(VALUES), random.choice(VALUES + ["3", "-8"] * 20)
    precisions = ["." + size for size in SIZES[2:]]
    aligns = [fill + align for fill in ("", "", "*", "0", "é", "😀") for align in "<>^="]
    parts = [aligns, "+- ", ["z", "", ""], "#", "0", SIZES, ",_", precisions, ["", "", "", ",", "_"]]
    spec = assemble(random, [*parts, [*"bcdeEfFgGnosxX%", "", "", ""]], "{}<0.,_z٣\0 ")
    parts = [["(a)", "", "", ""], "-+ #0", "-+ #0", [*SIZES, "*"], [*precisions, ".*"], ["l", "", ""]]
    percent = "%" + assemble(random, [*parts, "diouxXeEfFgGcrsab%"], "%()*.é\0")
    names = ["0", "1", "a", "", "0.real", "a[0]", "0[", "9" * 20]
    field = assemble(random, ["{", names, ["!r", "!a", "!s"], [":" + spec, ":{}", ":{1}"], "}"], "{}![].:")
    operands = random.choice((f"({value},)", f"({value},)", f"({other}, {value})", f"{{'a': {value}}}"))
    return random.choice(
        [f"format({value}, {spec!r})"] * 3
        + [f"{percent!r} % {operands}", f"{percent.encode("ascii", "replace")!r} % {operands}"]
        + [f"{'{' + field.removeprefix('{')!r}.format({value}, {other}, a={value})"]
    )


def packing(random):
    codes = random.choices("xcbB?hHiIlLqQnNefdFDspP", k=random.randint(0, 3))
    counts = [""] * 20 + SIZES
    layout = random.choice(["", *"@=<>!"]) + "".join(random.choice(counts) + code for code in codes)
    if random.random() < 0.15:
        layout = mutate(random, layout, " <3\0éz\t")
    fitting = [["b'a'", "b'abc'"] if code in "csp" else NUMBERS for code in codes if code != "x"]
    values = ", ".join(random.choice(random.choice((fit, fit, fit, VALUES))) for fit in fitting)
    data = random.randbytes(random.choice((0, 1, 4, 8, 16, 64)))
    offset = random.choice(("0", "0", "1", "-1", "-8", "100", "2**32", "2**63-1", "-2**63", "2**64"))
    return random.choice(
        [
            f"struct.calcsize({layout!r})",
            f"struct.pack({layout!r}, {values})",
            f"struct.unpack({layout!r}, struct.pack({layout!r}, {values}))",
            f"struct.unpack({layout!r}, {data!r}[:struct.calcsize({layout!r})])",
            f"struct.unpack_from({layout!r}, {data!r}, {offset})",
            f"list(struct.iter_unpack({layout.encode()!r}, {data!r}))",
            f"struct.pack_into({layout!r}, b := bytearray({data!r}), {offset}, {values}), b",
        ]
    )
